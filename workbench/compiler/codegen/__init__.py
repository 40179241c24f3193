"""Python source to LLVM assembly. Types are inferred by translating again until nothing new is learnt."""
