from ray_absa.cli import main

main()
