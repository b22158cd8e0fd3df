-- Cover: while on its feet, it takes whatever is aimed at an ally.
---@type Hooks
return {
  retarget = function(_, self)
    if not self.down then
      return self
    end
  end,
}
