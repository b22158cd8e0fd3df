-- Summons: it starts a turn by calling for help whenever it stands alone.
---@type Hooks
return {
  onturn = function(battle, self)
    if #battle:allies(self) == 1 then
      battle:summon("Rattler")
    end
  end,
}
