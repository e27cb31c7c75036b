from dimcourse.cli import main

raise SystemExit(main())
