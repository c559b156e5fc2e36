"""Recording a game that is played at a table: its lines, corrections, notes and forks."""
