import sys

from armorlab.cli import main

sys.exit(main())
