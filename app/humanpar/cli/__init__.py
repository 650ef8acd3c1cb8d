"""The command line. Commands import what they need when they run, to keep start-up light."""
