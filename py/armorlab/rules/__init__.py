"""The core rules, which hold in every variant unless it says otherwise. Nothing here draws a random number."""
