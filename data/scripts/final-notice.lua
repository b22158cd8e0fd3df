-- A debtor who falls owes the Collector nothing, even if raised before his next turn.
return {
  oneliminated = function(_, self)
    self.memory.due = 0
  end,
}
