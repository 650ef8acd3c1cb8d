"""What spans features: approval, baseline runs, panels, trials and disclosure."""
