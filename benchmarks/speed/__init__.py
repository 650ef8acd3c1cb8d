"""The service's speed, each figure beside a yardstick from the same run."""
