"""What spans the arms: supply [8], reinforcements, transport, special forces and nuclear weapons [18]."""
