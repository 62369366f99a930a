from exact_lda.cli import main

raise SystemExit(main())
