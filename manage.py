#!/usr/bin/env python
from matador_site.cli import main

if __name__ == "__main__":
    main()
