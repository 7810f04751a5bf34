memory_gib = 2
