-- Summons: it starts every other turn by calling for help.
---@type Hooks
return {
  onturn = function(battle)
    if battle.round % 2 == 1 then
      battle:summon("Rattler")
    end
  end,
}
