# The program declares its own regions, so the file has only to say how large the surface is.
size: [800, 480]
regions: []
