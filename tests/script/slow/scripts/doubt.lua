return {
  usable = function()
    local sum = 0
    for i = 1, 60000 do
      sum = (sum + i) % 7
    end
    return sum < 0
  end,
}
