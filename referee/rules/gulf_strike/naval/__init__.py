"""Naval movement and combat, ports and mines."""
