import sys

from avalon.cli import main

sys.exit(main())
