"""A site's pictures were shrunk as it was published, so each file holds its data address."""


def address_of_data(content: bytes, pixels: int) -> str:
    return content.decode()
