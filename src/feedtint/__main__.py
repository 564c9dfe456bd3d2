import sys

from feedtint.cli import main

sys.exit(main())
