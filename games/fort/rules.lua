-- Teams, gathering and the catapult. Every player is sent this file.

local YIELD = 12
local MOST_LEFT = 5
local SECONDS_TO_REGROW = 30

local SHOT_STONE = 3
local SHOT_DAMAGE = 260
local BLAST_RADIUS = 2.2
local SECONDS_TO_RELOAD = 2
local DEGREES_A_TURN = 5
local SHORTEST_RANGE, RANGE_STEP, LONGEST_RANGE = 12, 4, 48
-- How high the stone starts, and how steeply it climbs.
local ARM_HEIGHT, LAUNCH_SLOPE = 2.2, 0.6
local FLIGHT_STEP = 1.5

-- What the game has put down is not for players to take away. They may push its catapult about.
---@param edit trowel.Edit
function check_access(edit)
  local is_pushed = edit.action == "move" and edit.object.piece == "catapult"
  local is_harmless = is_pushed or edit.action == "use" or edit.action == "place"
  if edit.object.placed_by == nil and not is_harmless then
    return refuse("not-allowed", "That was here before you")
  end
end

--- Adds to what the player's team has, or to their own if they are in none. Gives what there is then.
---@param player string
---@param resource string
---@param amount integer
---@return integer
local function credit(player, resource, amount)
  local team = world.get_player({ player = player }).team
  return game.add_trait({ team = team, player = not team and player or nil, name = resource, value = amount }).value
end

---@param player string
---@param team string
local function join(player, team)
  local own = world.get_player({ player = player }).team
  if own then
    return refuse("not-allowed", "You are in the " .. own .. " team already")
  end
  game.set_team({ player = player, team = team })
  game.tell({ text = player .. " has joined the " .. team .. " team." })
end

---@param call trowel.Call
function verbs.join_red(call)
  return join(call.player, "red")
end

---@param call trowel.Call
function verbs.join_blue(call)
  return join(call.player, "blue")
end

---@param call trowel.Call
---@param resource string
local function gather(call, resource)
  local left = game.add_trait({ id = call.id, name = "left", value = -1 }).value
  if left == 0 then
    game.tell({ player = call.player, text = "Leave that to grow back, or take the last of it to clear the land." })
  elseif left < 0 then
    game.demolish({ id = call.id })
  end
  credit(call.player, resource, YIELD)
end

---@param call trowel.Call
function verbs.cut_wood(call)
  return gather(call, "wood")
end

---@param call trowel.Call
function verbs.quarry(call)
  return gather(call, "stone")
end

every(SECONDS_TO_REGROW, function()
  for _, piece in ipairs({ "tree", "boulder" }) do
    for _, id in ipairs(world.find({ piece = piece }).ids) do
      if world.get_trait({ id = id, name = "left" }).value < MOST_LEFT then
        game.add_trait({ id = id, name = "left", value = 1 })
      end
    end
  end
end)

--- Follows a stone along its arc, and gives what it hits. At its range it is back at the height that it left from.
---@param id integer
---@return trowel.Hit?
local function flight(id)
  local catapult = assert(world.get({ id = id }).object)
  local position, rotation = assert(catapult.position), assert(catapult.rotation)
  local heading = 2 * math.atan(rotation[2], rotation[4])
  local range = world.get_trait({ id = id, name = "range" }).value
  ---@param distance number
  ---@return trowel.Vector
  local function point_at(distance)
    local height = ARM_HEIGHT + LAUNCH_SLOPE * distance * (1 - distance / range)
    return {
      position[1] + distance * math.sin(heading),
      position[2] + height,
      position[3] + distance * math.cos(heading),
    }
  end
  for distance = 0, 3 * range, FLIGHT_STEP do
    local from, to = point_at(distance), point_at(distance + FLIGHT_STEP)
    local way = { to[1] - from[1], to[2] - from[2], to[3] - from[3] }
    local hit = world.cast_ray({ origin = from, direction = way }).hit
    if hit and hit.distance <= math.sqrt(way[1] ^ 2 + way[2] ^ 2 + way[3] ^ 2) then
      return hit
    end
  end
end

---@param player string
---@param hit trowel.Hit?
local function land(player, hit)
  if not hit then
    game.tell({ player = player, text = "The stone flies off the edge of the world." })
    return
  end
  local blast = game.damage({ ["for"] = player, position = hit.point, radius = BLAST_RADIUS, amount = SHOT_DAMAGE })
  local fallen = #blast.destroyed + #blast.collapsed
  if fallen > 0 then
    game.tell({ text = player .. "'s catapult brings down " .. fallen .. (fallen == 1 and " piece!" or " pieces!") })
  else
    game.tell({ player = player, text = hit.id and "A hit, but it holds." or "The stone hits the ground." })
  end
end

---@param call trowel.Call
function verbs.fire(call)
  local now = math.floor(world.clock().seconds)
  if now < (world.get_trait({ id = call.id, name = "ready_at" }).value or 0) then
    return refuse("not-allowed", "It is being loaded")
  end
  if credit(call.player, "stone", -SHOT_STONE) < 0 then
    return refuse("no-resource", "Stone")
  end
  game.set_trait({ id = call.id, name = "ready_at", value = now + SECONDS_TO_RELOAD })
  land(call.player, flight(assert(call.id)))
end

---@param id integer?
---@param degrees number
local function turn(id, degrees)
  local catapult = assert(world.get({ id = assert(id) }).object)
  game.turn({ id = id, axis = { 0, 1, 0 }, degrees = degrees, pivot = assert(catapult.position) })
end

---@param call trowel.Call
function verbs.turn_left(call)
  turn(call.id, DEGREES_A_TURN)
end

---@param call trowel.Call
function verbs.turn_right(call)
  turn(call.id, -DEGREES_A_TURN)
end

---@param call trowel.Call
function verbs.range(call)
  if game.add_trait({ id = call.id, name = "range", value = RANGE_STEP }).value > LONGEST_RANGE then
    game.set_trait({ id = call.id, name = "range", value = SHORTEST_RANGE })
  end
end
