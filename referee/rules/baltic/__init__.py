"""Red Storm: Baltic Approaches. Where a rule of the base game decides, it is named and its outcome asked for."""
