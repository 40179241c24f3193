"""Many games at once: batches on either lane, spread over workers, and their totals."""
