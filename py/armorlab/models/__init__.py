"""The parts of a scenario that every variant shares. `armorlab.document` joins in each variant's own fields."""
