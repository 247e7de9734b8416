from isla_voice.cli.main import main

raise SystemExit(main())
