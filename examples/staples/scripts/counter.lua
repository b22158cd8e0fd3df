-- A true counter: the holder of this property takes the blow, and then attacks.
---@type Hooks
return {
  ondamaged = function(battle, self, source)
    if source and source ~= self and not self.down then
      battle:attack(source)
    end
  end,
}
