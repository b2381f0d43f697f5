-- Trees give timber, and grow again. Every player is sent this file.

local TIMBER_PER_LOG = 5
local SECONDS_TO_REGROW = 180
-- So that a timer's call stays within its budget, however many stumps there are.
local MOST_TRIES_AT_ONCE = 200

-- The world has a trait for each stump, so that the timer need not search for them. It says when the tree is due.
local STUMP_TRAIT = "stump_"

--- The operations that put another piece in a piece's place.
---@param id integer
---@param piece string
---@return table
local function replacement(id, piece)
  local old = assert(world.get({ id = id }).object)
  return {
    ops = {
      { op = "demolish", id = id },
      { op = "place", piece = piece, cell = old.cell, turns = old.turns },
    },
  }
end

---@param call trowel.Call
function verbs.chop(call)
  game.add_trait({ player = call.player, name = "timber", value = TIMBER_PER_LOG })
  if game.add_trait({ id = call.id, name = "logs", value = -1 }).value > 0 then
    return
  end
  -- A stump cannot be put where somebody stands, and the tree is then gone for good.
  local felled = game.try.batch(replacement(call.id, "stump"))
  if felled.ok then
    local due = math.floor(world.clock().seconds) + SECONDS_TO_REGROW
    game.set_trait({ name = STUMP_TRAIT .. felled.answers[2].id, value = due })
  else
    game.demolish({ id = call.id })
  end
  game.tell({ player = call.player, text = "Timber! That tree will take a few minutes to grow again." })
end

--- False if something is in the way, so that it is to be tried again.
---@param id integer
---@return boolean
local function regrow(id)
  local stump = world.get({ id = id }).object
  return stump == nil or stump.stored or game.try.batch(replacement(id, "tree")).ok
end

every(10, function()
  local now = world.clock().seconds
  local tries = 0
  for name, due in pairs(world.traits().traits) do
    local id = math.tointeger(tonumber(name:match("^" .. STUMP_TRAIT .. "(%d+)$") or ""))
    if id and due <= now and tries < MOST_TRIES_AT_ONCE then
      tries = tries + 1
      if regrow(id) then
        game.remove_trait({ name = name })
      else
        game.set_trait({ name = name, value = due + SECONDS_TO_REGROW })
      end
    end
  end
end)
