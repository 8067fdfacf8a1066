"""These build steps run inside Pyodide, since bytecode belongs to one version of Python."""
