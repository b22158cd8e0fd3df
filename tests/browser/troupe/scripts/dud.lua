return {
  activate = function()
    error("a dud")
  end,
}
