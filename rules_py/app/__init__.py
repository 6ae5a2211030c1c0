"""What a reader uses. Each feature's folder holds its Python, its JavaScript and its CSS."""
