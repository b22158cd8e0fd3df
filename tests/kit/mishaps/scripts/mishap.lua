return {
  activate = function()
    print("About to fail.")
    error("It failed.")
  end,
}
