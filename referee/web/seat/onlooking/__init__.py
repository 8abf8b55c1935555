"""Pages for those who watch: the table view, the umpire's desk and the debrief."""
