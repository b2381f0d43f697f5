---@meta trowel
-- The types of a Trowel script, for Lua's language server. Trowel does not read this file.
-- Made by ./dev generate from the core's descriptions. Change those, and not this file.

---@alias trowel.Vector number[] Its x, y and z.
---@alias trowel.Reason "invalid"|"out-of-bounds"|"out-of-range"|"not-allowed"|"occupied"|"blocked"|"not-stored"|"world-full"|"player-full"|"no-resource"|"not-saved"|"too-fast"|"unsupported"

--- What a rule returns: nothing to let the edit go on, or a refusal. From check_access, true allows the edit.
---@alias trowel.Ruling trowel.Answer|boolean|nil

---@class trowel.Bounds
---@field low trowel.Vector
---@field high trowel.Vector

---@class trowel.Hit
---@field distance number
---@field point trowel.Vector
---@field normal trowel.Vector
---@field id? integer

---@alias trowel.Face "right"|"top"|"back"|"left"|"bottom"|"front"

---@class trowel.Light
---@field color? string
---@field range? number
---@field brightness? number
---@field angle? number A spot light's, in degrees.
---@field face? trowel.Face
---@field surface? boolean

---@class trowel.Sign
---@field text? string Up to 200 characters.
---@field face? trowel.Face
---@field color? string

---@class trowel.Part
---@field position trowel.Vector The centre of the part's box.
---@field shape? "block"|"ball"|"cylinder"|"wedge"|"corner_wedge"|"truss"
---@field size? trowel.Vector The size of the part's box, along its own axes.
---@field rotation? number[]
---@field material? string
---@field color? string Written #rrggbb.
---@field transparency? number
---@field reflectance? number
---@field anchored? boolean Whether the part stays where it is put. Otherwise it falls.
---@field public protected? boolean Whether other members are kept from editing the part.
---@field collides? boolean Whether characters collide with the part.
---@field name? string
---@field attachments? table<string, table> Optional data, by name.
---@field light? trowel.Light|false The light that the part gives, or false for none.
---@field sign? trowel.Sign|false The text on one face, or false for none.

--- A part, or if it has the field piece, a piece.
---@class trowel.Object: trowel.Part
---@field piece? string
---@field cell? trowel.Vector
---@field turns? integer
---@field on? integer What a free piece rests on. Only get gives it.
---@field variant? string
---@field stored? boolean
---@field open? boolean
---@field group? integer
---@field placed_by? string

---@class trowel.Area
---@field position trowel.Vector The centre of the area.
---@field access "private"|"add-only"|"closed" Who may build there.
---@field owner? string The player who may always build there, if it is private.
---@field guests? string[] The other players who may build there.
---@field levels? integer[] Without levels, or with an empty list, the area is a column of any height.
---@field team? string A team whose players may all build there. An empty name is none.
---@field radius? number A circle's. An area has a radius or a size.
---@field size? number[] A box's, along x and z.

--- What a command does to one object, at the place that it leaves or arrives at.
---@class trowel.Edit
---@field player string|nil The player who asks, or for whom the game acts.
---@field role "owner"|"member"|"visitor" The player's role.
---@field action "place"|"retrieve"|"move"|"alter"|"store"|"demolish"|"use"|"collapse"|"destroy"|"repair"|"upgrade" What is being done to the object.
---@field id integer The object's id.
---@field object trowel.Object The object as it stands, or would stand, at this end of the edit.
---@field bounds trowel.Bounds The box that holds the object.
---@field areas integer[] The areas that the object reaches into.
---@field reaches_outside boolean Whether some of the object is outside every area.
---@field is_arriving boolean Whether the object arrives at this end of the edit, or else leaves it.
---@field is_reversal boolean Whether the command is an undo or a redo.
---@field is_carried boolean Whether the object is moved or stored only because of what it rests on.
---@field index integer This edit's place among the command's edits.
---@field count integer How many edits the command has.

---@class trowel.CommandEdit
---@field action "place"|"retrieve"|"move"|"alter"|"store"|"demolish"|"use"|"collapse"|"destroy"|"repair"|"upgrade"
---@field id integer
---@field before? trowel.Object
---@field after? trowel.Object
---@field bounds? trowel.Bounds

--- A player's use of a verb.
---@class trowel.Call
---@field player string
---@field verb string
---@field id integer The piece that offers the verb. It is nil for a verb that no piece offers.
---@field args any Whatever the player sent, or an empty table. Trust none of it.

---@class trowel.Asker
---@field as? string A player who asks, and is judged in full.
---@field for? string A player who pays and is credited, though the game asks.
---@field dry? boolean Whether the edit is only judged.

---@class trowel.Answer
---@field ok boolean
---@field refusal? trowel.Reason
---@field detail? string

---@class (exact) trowel.groups: trowel.Asker
---@field id? integer If given, only its groups are listed, the outermost first.

---@class trowel.groups.Answer: trowel.Answer
---@field groups { group: integer, name: string, parent: integer? }[]

---@class (exact) trowel.select: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field group? integer A group whose members are wanted, at any depth.

---@class trowel.select.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.get_trait: trowel.Asker
---@field name string
---@field player? string The player who has the trait.
---@field team? string The team that has the trait.
---@field id? integer The object or area that has the trait. With none of the three, the world has it.

---@class trowel.get_trait.Answer: trowel.Answer
---@field value integer|string|nil

---@class (exact) trowel.traits: trowel.Asker
---@field player? string The player who has the trait.
---@field team? string The team that has the trait.
---@field id? integer The object or area that has the trait. With none of the three, the world has it.

---@class trowel.traits.Answer: trowel.Answer
---@field traits table<string, integer|string>

---@class (exact) trowel.blueprints: trowel.Asker

---@class trowel.blueprints.Answer: trowel.Answer
---@field blueprints { name: string, author: string?, count: integer, size: trowel.Vector }[]

---@class (exact) trowel.get_player: trowel.Asker
---@field player string

---@class trowel.get_player.Answer: trowel.Answer
---@field name string
---@field role "owner"|"member"|"visitor"
---@field team string|nil
---@field online boolean
---@field position trowel.Vector|nil

---@class (exact) trowel.players: trowel.Asker

---@class trowel.players.Answer: trowel.Answer
---@field players trowel.get_player.Answer[]

---@class (exact) trowel.aim_part: trowel.Asker
---@field origin trowel.Vector
---@field direction trowel.Vector
---@field shape? "block"|"ball"|"cylinder"|"wedge"|"corner_wedge"|"truss"
---@field size? trowel.Vector
---@field increment? number The step to snap to, or 0 for none. The default is 0.5.

---@class trowel.aim_part.Answer: trowel.Answer
---@field position trowel.Vector|nil
---@field rotation number[]|nil

---@class (exact) trowel.aim_piece: trowel.Asker
---@field piece string
---@field turns? integer Quarter turns about +y, or for a free piece how many times Rotate is pressed.
---@field rotation? number[] A free piece's rotation before those presses.
---@field snaps? boolean If false, a free piece joins no socket and takes no steps.
---@field origin trowel.Vector
---@field direction trowel.Vector

---@class trowel.aim_piece.Answer: trowel.Answer
---@field cell? trowel.Vector|nil
---@field turns? integer|nil
---@field position? trowel.Vector|nil
---@field rotation? number[]|nil

---@class (exact) trowel.piece_at: trowel.Asker
---@field cell trowel.Vector
---@field slot "inside"|"floor"|"wall"|"free"
---@field turns? integer Quarter turns about +y.

---@class trowel.piece_at.Answer: trowel.Answer
---@field id integer|nil

---@class (exact) trowel.sweep: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field direction trowel.Vector
---@field max_distance number
---@field offset? trowel.Vector

---@class trowel.sweep.Answer: trowel.Answer
---@field distance number|nil
---@field overlapping boolean

---@class (exact) trowel.drag: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field grab trowel.Vector
---@field origin trowel.Vector
---@field direction trowel.Vector
---@field increment? number The step to snap to, or 0 for none. The default is 0.5.

---@class trowel.drag.Answer: trowel.Answer
---@field offset trowel.Vector

---@class (exact) trowel.get: trowel.Asker
---@field id integer

---@class trowel.get.Answer: trowel.Answer
---@field object? trowel.Object
---@field area? trowel.Area

---@class (exact) trowel.solids: trowel.Asker
---@field id integer

---@class trowel.solids.Answer: trowel.Answer
---@field solids trowel.Part[]

---@class (exact) trowel.look: trowel.Asker
---@field piece string
---@field variant? string
---@field cell? trowel.Vector Where a grid piece goes.
---@field turns? integer Quarter turns about +y.
---@field position? trowel.Vector Where a free piece's origin goes.
---@field rotation? number[] A free piece's, about the vertical.

---@class trowel.look.Answer: trowel.Answer
---@field origin trowel.Vector
---@field parts trowel.Part[]

---@class (exact) trowel.find: trowel.Asker
---@field low? trowel.Vector
---@field high? trowel.Vector
---@field piece? string If given, only pieces of this kind are listed.

---@class trowel.find.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.cast_ray: trowel.Asker
---@field origin trowel.Vector
---@field direction trowel.Vector

---@class trowel.cast_ray.Answer: trowel.Answer
---@field hit trowel.Hit|nil

---@class (exact) trowel.pick: trowel.Asker
---@field origin trowel.Vector
---@field direction trowel.Vector

---@class trowel.pick.Answer: trowel.Answer
---@field id integer|nil
---@field properties table<string, any>|nil

---@class (exact) trowel.properties: trowel.Asker
---@field id? integer
---@field ids? integer[]

---@class trowel.properties.Answer: trowel.Answer
---@field properties table<string, any>

---@class (exact) trowel.bounds: trowel.Asker
---@field id? integer
---@field ids? integer[]

---@class trowel.bounds.Answer: trowel.Answer
---@field low trowel.Vector
---@field high trowel.Vector

---@class (exact) trowel.neighbors: trowel.Asker
---@field id integer
---@field gap? number How far apart the bounds may be. By default they touch.

---@class trowel.neighbors.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.areas_at: trowel.Asker
---@field position trowel.Vector

---@class trowel.areas_at.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.stats: trowel.Asker

---@class trowel.stats.Answer: trowel.Answer
---@field parts integer
---@field pieces integer
---@field stored integer

---@class (exact) trowel.clock: trowel.Asker

---@class trowel.clock.Answer: trowel.Answer
---@field seconds number
---@field ticks integer

---@class (exact) trowel.time_of_day: trowel.Asker

---@class trowel.time_of_day.Answer: trowel.Answer
---@field hour number

---@class (exact) trowel.command: trowel.Asker

---@class trowel.command.Answer: trowel.Answer
---@field edits trowel.CommandEdit[]

---@class (exact) trowel.support: trowel.Asker
---@field id integer

---@class trowel.support.Answer: trowel.Answer
---@field value integer|nil

---@class (exact) trowel.place_part: trowel.Asker
---@field position trowel.Vector The centre of the part's box.
---@field shape? "block"|"ball"|"cylinder"|"wedge"|"corner_wedge"|"truss"
---@field size? trowel.Vector The size of the part's box, along its own axes.
---@field rotation? number[]
---@field material? string
---@field color? string Written #rrggbb.
---@field transparency? number
---@field reflectance? number
---@field anchored? boolean Whether the part stays where it is put. Otherwise it falls.
---@field public protected? boolean Whether other members are kept from editing the part.
---@field collides? boolean Whether characters collide with the part.
---@field name? string
---@field attachments? table<string, table> Optional data, by name.
---@field light? trowel.Light|false The light that the part gives, or false for none.
---@field sign? trowel.Sign|false The text on one face, or false for none.

---@class trowel.place_part.Answer: trowel.Answer
---@field id integer

---@class (exact) trowel.demolish: trowel.Asker
---@field id? integer
---@field ids? integer[]

---@class trowel.demolish.Answer: trowel.Answer
---@field collapsed? integer[]

---@class (exact) trowel.translate: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field offset trowel.Vector
---@field stop_at_contact? boolean Whether to go only as far as is free, and answer how far that was.

---@class trowel.translate.Answer: trowel.Answer
---@field distance? number

---@class (exact) trowel.turn: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field axis trowel.Vector
---@field degrees number Anticlockwise, as seen from the tip of the axis.
---@field pivot trowel.Vector
---@field stop_at_contact? boolean Whether to go only as far as is free, and answer how far that was.

---@class trowel.turn.Answer: trowel.Answer
---@field degrees? number

---@class (exact) trowel.resize: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field direction trowel.Vector
---@field distance number Below zero, the side moves inward.
---@field stop_at_contact? boolean Whether to go only as far as is free, and answer how far that was.

---@class trowel.resize.Answer: trowel.Answer
---@field distance? number

---@class (exact) trowel.scale: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field factor number
---@field pivot? trowel.Vector

---@class trowel.scale.Answer: trowel.Answer

---@class (exact) trowel.mirror: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field axis "x"|"y"|"z"
---@field pivot? trowel.Vector

---@class trowel.mirror.Answer: trowel.Answer

---@class (exact) trowel.set_properties: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field anchored? boolean
---@field collides? boolean
---@field color? string
---@field material? string
---@field name? string
---@field orientation? number[]
---@field position? number[]
---@field public protected? boolean
---@field reflectance? number
---@field shape? string
---@field size? number[]
---@field transparency? number
---@field type? string
---@field variant? string
---@field light? trowel.Light|false The light that the part gives, or false for none.
---@field sign? trowel.Sign|false The text on one face, or false for none.

---@class trowel.set_properties.Answer: trowel.Answer

---@class (exact) trowel.paint: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field anchored? boolean
---@field collides? boolean
---@field color? string
---@field material? string
---@field name? string
---@field orientation? number[]
---@field position? number[]
---@field public protected? boolean
---@field reflectance? number
---@field shape? string
---@field size? number[]
---@field transparency? number
---@field type? string
---@field variant? string
---@field light? trowel.Light|false The light that the part gives, or false for none.
---@field sign? trowel.Sign|false The text on one face, or false for none.

---@class trowel.paint.Answer: trowel.Answer

---@class (exact) trowel.set_attachment: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field name string
---@field value? table<string, boolean|number|string|number[]> The attachment's fields. If left out, the attachment is removed.

---@class trowel.set_attachment.Answer: trowel.Answer

---@class (exact) trowel.group: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field name? string
---@field nest? boolean Whether the groups among the objects are kept within the new one, and not merged.

---@class trowel.group.Answer: trowel.Answer
---@field group integer

---@class (exact) trowel.ungroup: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field group? integer A group at any depth, in place of objects.

---@class trowel.ungroup.Answer: trowel.Answer

---@class (exact) trowel.rename_group: trowel.Asker
---@field group integer
---@field name string

---@class trowel.rename_group.Answer: trowel.Answer

---@class (exact) trowel.regroup: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field group? integer A group to move, in place of objects.
---@field into? integer If null or left out, they leave all groups.

---@class trowel.regroup.Answer: trowel.Answer

---@class (exact) trowel.align: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field axis "x"|"y"|"z"
---@field side? "low"|"middle"|"high" By default the middle.
---@field local? boolean Whether the axis is an object's own: that of `to`, or else of the first.
---@field to? integer An object that stays. If left out, they go by the bounds of them all.

---@class trowel.align.Answer: trowel.Answer

---@class (exact) trowel.distribute: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field axis "x"|"y"|"z"
---@field side? "low"|"middle"|"high" By default the middle.
---@field local? boolean Whether the axis is an object's own: that of `to`, or else of the first.

---@class trowel.distribute.Answer: trowel.Answer

---@class (exact) trowel.extend: trowel.Asker
---@field id integer
---@field face "right"|"top"|"back"|"left"|"bottom"|"front" The face that moves.
---@field to? integer The part whose face gives the plane.
---@field to_face? "right"|"top"|"back"|"left"|"bottom"|"front" That part's face.
---@field point? trowel.Vector With `normal`, the plane, in place of a part's face.
---@field normal? trowel.Vector
---@field until? "first"|"middle"|"last" Which point of the face is to reach a plane that is at an angle. By default the first.

---@class trowel.extend.Answer: trowel.Answer

---@class (exact) trowel.place: trowel.Asker
---@field piece string
---@field cell? trowel.Vector Where a grid piece goes.
---@field turns? integer Quarter turns about +y.
---@field position? trowel.Vector Where a free piece's origin goes.
---@field rotation? number[] A free piece's, about the vertical.
---@field variant? string

---@class trowel.place.Answer: trowel.Answer
---@field id integer

---@class (exact) trowel.move: trowel.Asker
---@field id integer
---@field cell? trowel.Vector Where a grid piece goes.
---@field turns? integer If left out, the piece keeps its turns.
---@field variant? string If left out, the piece keeps its variant.
---@field from_storage? boolean Whether a piece that already stands is refused as not-stored.
---@field position? trowel.Vector Where a free piece goes. If left out, it keeps its position.
---@field rotation? number[] A free piece's. If left out, it keeps its rotation.

---@class trowel.move.Answer: trowel.Answer
---@field collapsed? integer[]

---@class (exact) trowel.store: trowel.Asker
---@field id? integer
---@field ids? integer[]

---@class trowel.store.Answer: trowel.Answer
---@field collapsed? integer[]

---@class (exact) trowel.grant: trowel.Asker
---@field piece string
---@field variant? string

---@class trowel.grant.Answer: trowel.Answer
---@field id integer

---@class (exact) trowel.set_area: trowel.Asker
---@field id? integer The area to change. Without it, a new area needs its position, access, and radius or size.
---@field position? trowel.Vector The centre of the area.
---@field access? "private"|"add-only"|"closed" Who may build there.
---@field owner? string The player who may always build there, if it is private.
---@field guests? string[] The other players who may build there.
---@field levels? integer[] Without levels, or with an empty list, the area is a column of any height.
---@field team? string A team whose players may all build there. An empty name is none.
---@field radius? number A circle's. An area has a radius or a size.
---@field size? number[] A box's, along x and z.

---@class trowel.set_area.Answer: trowel.Answer
---@field id integer

---@class (exact) trowel.set_guest: trowel.Asker
---@field id integer The area's.
---@field player string
---@field admitted? boolean

---@class trowel.set_guest.Answer: trowel.Answer

---@class (exact) trowel.remove_area: trowel.Asker
---@field id integer

---@class trowel.remove_area.Answer: trowel.Answer

---@class (exact) trowel.set_trait: trowel.Asker
---@field name string
---@field player? string The player who has the trait.
---@field team? string The team that has the trait.
---@field id? integer The object or area that has the trait. With none of the three, the world has it.
---@field value integer|string

---@class trowel.set_trait.Answer: trowel.Answer
---@field value integer|string

---@class (exact) trowel.add_trait: trowel.Asker
---@field name string
---@field player? string The player who has the trait.
---@field team? string The team that has the trait.
---@field id? integer The object or area that has the trait. With none of the three, the world has it.
---@field value integer

---@class trowel.add_trait.Answer: trowel.Answer
---@field value integer

---@class (exact) trowel.remove_trait: trowel.Asker
---@field name string
---@field player? string The player who has the trait.
---@field team? string The team that has the trait.
---@field id? integer The object or area that has the trait. With none of the three, the world has it.

---@class trowel.remove_trait.Answer: trowel.Answer

---@class (exact) trowel.copy: trowel.Asker
---@field id? integer
---@field ids? integer[]

---@class trowel.copy.Answer: trowel.Answer
---@field count integer

---@class (exact) trowel.paste: trowel.Asker
---@field blueprint? string If left out, the clipboard is pasted.
---@field mirror? "x"|"y"|"z"
---@field turns? integer Quarter turns about +y.
---@field offset? trowel.Vector How far the copies are from where the originals stood.
---@field position? trowel.Vector Where the middle of the copies' base goes.
---@field increment? number The step to snap to, or 0 for none. The default is 0.5.
---@field origin? trowel.Vector With `direction`, a ray at whose hit the copies rest.
---@field direction? trowel.Vector

---@class trowel.paste.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.duplicate: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field offset? trowel.Vector

---@class trowel.duplicate.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.repeat: trowel.Asker
---@field id? integer
---@field ids? integer[]
---@field count integer
---@field offset trowel.Vector
---@field axis? trowel.Vector
---@field degrees? number
---@field pivot? trowel.Vector

---@class trowel.repeat.Answer: trowel.Answer
---@field ids integer[]

---@class (exact) trowel.save_blueprint: trowel.Asker
---@field name string
---@field id? integer
---@field ids? integer[]

---@class trowel.save_blueprint.Answer: trowel.Answer

---@class (exact) trowel.remove_blueprint: trowel.Asker
---@field name string

---@class trowel.remove_blueprint.Answer: trowel.Answer

---@class (exact) trowel.join: trowel.Asker
---@field player string
---@field role? "visitor"|"member"|"owner"
---@field position? trowel.Vector Where their character stands. Without it they have none.

---@class trowel.join.Answer: trowel.Answer

---@class (exact) trowel.trust: trowel.Asker
---@field player string
---@field trusted? boolean

---@class trowel.trust.Answer: trowel.Answer

---@class (exact) trowel.set_role: trowel.Asker
---@field player string
---@field role "visitor"|"member"|"owner"

---@class trowel.set_role.Answer: trowel.Answer

---@class (exact) trowel.remove_player: trowel.Asker
---@field player string

---@class trowel.remove_player.Answer: trowel.Answer

---@class (exact) trowel.set_team: trowel.Asker
---@field player string
---@field team? string If null or left out, the player is in no team.

---@class trowel.set_team.Answer: trowel.Answer

---@class (exact) trowel.use: trowel.Asker
---@field id integer
---@field open? boolean If left out, the opposite of what the door is.

---@class trowel.use.Answer: trowel.Answer
---@field open boolean

---@class (exact) trowel.act: trowel.Asker
---@field verb string
---@field id? integer The piece that offers the verb. A verb that no piece offers takes none.
---@field args? any Any JSON of up to 1 KiB, for the verb to read.

---@class trowel.act.Answer: trowel.Answer

---@class (exact) trowel.batch: trowel.Asker
---@field ops table[] Up to 1,000 operations, each with its `op`.

---@class trowel.batch.Answer: trowel.Answer
---@field answers table[]
---@field collapsed? integer[]

---@class (exact) trowel.tell: trowel.Asker
---@field player? string If left out, every player is told.
---@field text string Up to 200 characters.

---@class trowel.tell.Answer: trowel.Answer

---@class (exact) trowel.set_time_of_day: trowel.Asker
---@field hour number With a fraction for the minutes.

---@class trowel.set_time_of_day.Answer: trowel.Answer

---@class (exact) trowel.damage: trowel.Asker
---@field ids? integer[]
---@field id? integer
---@field position? trowel.Vector In place of ids, the middle of a blast.
---@field radius? number How far the blast reaches.
---@field amount integer The health that each piece loses.

---@class trowel.damage.Answer: trowel.Answer
---@field destroyed? integer[]
---@field collapsed? integer[]

---@class (exact) trowel.repair: trowel.Asker
---@field id integer

---@class trowel.repair.Answer: trowel.Answer

---@class (exact) trowel.upgrade: trowel.Asker
---@field id integer
---@field piece string One of its kind's `upgrades_to`.

---@class trowel.upgrade.Answer: trowel.Answer
---@field collapsed? integer[]

--- The queries. One that is refused answers so.
---@class trowel.World
---@field groups fun(fields?: trowel.groups): trowel.groups.Answer Lists the groups, each with its name and its parent.
---@field select fun(fields?: trowel.select): trowel.select.Answer Adds the rest of their groups to objects, or lists a group's members.
---@field get_trait fun(fields: trowel.get_trait): trowel.get_trait.Answer Reads a trait.
---@field traits fun(fields?: trowel.traits): trowel.traits.Answer Reads all the traits of one holder.
---@field blueprints fun(fields?: trowel.blueprints): trowel.blueprints.Answer Lists the world's blueprints.
---@field get_player fun(fields: trowel.get_player): trowel.get_player.Answer Reads a player.
---@field players fun(fields?: trowel.players): trowel.players.Answer Lists the players who have not been removed.
---@field aim_part fun(fields: trowel.aim_part): trowel.aim_part.Answer Lays a ghost against the face that a ray meets.
---@field aim_piece fun(fields: trowel.aim_piece): trowel.aim_piece.Answer Finds where a piece goes for the slot, the face or the socket that a ray points to.
---@field piece_at fun(fields: trowel.piece_at): trowel.piece_at.Answer Finds the piece in a slot.
---@field sweep fun(fields: trowel.sweep): trowel.sweep.Answer Finds how far objects can move before they touch something.
---@field drag fun(fields: trowel.drag): trowel.drag.Answer Finds where dragged objects would rest.
---@field get fun(fields: trowel.get): trowel.get.Answer Reads an object or an area.
---@field solids fun(fields: trowel.solids): trowel.solids.Answer Lists the solids that an object collides as.
---@field look fun(fields: trowel.look): trowel.look.Answer Lists the parts that a piece is drawn as.
---@field find fun(fields?: trowel.find): trowel.find.Answer Lists the objects that stand, or those whose bounds meet a box.
---@field cast_ray fun(fields: trowel.cast_ray): trowel.cast_ray.Answer Finds what a ray meets first.
---@field pick fun(fields: trowel.pick): trowel.pick.Answer Reads the properties of the object that a ray meets.
---@field properties fun(fields?: trowel.properties): trowel.properties.Answer Reads the properties that objects agree on.
---@field bounds fun(fields?: trowel.bounds): trowel.bounds.Answer Finds the box that holds objects.
---@field neighbors fun(fields: trowel.neighbors): trowel.neighbors.Answer Lists the other objects whose bounds touch an object's.
---@field areas_at fun(fields: trowel.areas_at): trowel.areas_at.Answer Lists the areas that hold a point.
---@field stats fun(fields?: trowel.stats): trowel.stats.Answer Counts the objects.
---@field clock fun(fields?: trowel.clock): trowel.clock.Answer Reads the game's clock.
---@field time_of_day fun(fields?: trowel.time_of_day): trowel.time_of_day.Answer Reads the time of day, in hours.
---@field command fun(fields?: trowel.command): trowel.command.Answer Within a hook, lists all the edits of its command.
---@field support fun(fields: trowel.support): trowel.support.Answer Reads a piece's support. It is null for what needs none.
world = {}

---@class trowel.Edits
---@field place_part fun(fields: trowel.place_part): trowel.place_part.Answer Places a part.
---@field demolish fun(fields?: trowel.demolish): trowel.demolish.Answer Removes objects for good.
---@field translate fun(fields: trowel.translate): trowel.translate.Answer Moves objects by an offset.
---@field turn fun(fields: trowel.turn): trowel.turn.Answer Turns objects about a pivot.
---@field resize fun(fields: trowel.resize): trowel.resize.Answer Moves outward the side of each part that faces `direction`.
---@field scale fun(fields: trowel.scale): trowel.scale.Answer Scales parts as one, by default about the middle of their base.
---@field mirror fun(fields: trowel.mirror): trowel.mirror.Answer Replaces objects with their mirror images, by default about their middle.
---@field set_properties fun(fields?: trowel.set_properties): trowel.set_properties.Answer Sets properties of parts, and the variant and the sign of pieces.
---@field paint fun(fields?: trowel.paint): trowel.paint.Answer Another name for `set_properties`.
---@field set_attachment fun(fields: trowel.set_attachment): trowel.set_attachment.Answer Gives objects an attachment, or removes it.
---@field group fun(fields?: trowel.group): trowel.group.Answer Makes one new group of the objects.
---@field ungroup fun(fields?: trowel.ungroup): trowel.ungroup.Answer Ends each outermost group that one of the objects is in, or one group.
---@field rename_group fun(fields: trowel.rename_group): trowel.rename_group.Answer Gives a group a name.
---@field regroup fun(fields?: trowel.regroup): trowel.regroup.Answer Moves objects or a group into another group, or out of all.
---@field align fun(fields: trowel.align): trowel.align.Answer Moves objects along an axis until one side of each is level.
---@field distribute fun(fields: trowel.distribute): trowel.distribute.Answer Spaces objects evenly along an axis, between the first and the last.
---@field extend fun(fields: trowel.extend): trowel.extend.Answer Moves one face of a part until it meets the plane of another.
---@field place fun(fields: trowel.place): trowel.place.Answer Places a piece of the palette.
---@field move fun(fields: trowel.move): trowel.move.Answer Moves a piece, or takes it out of storage.
---@field store fun(fields?: trowel.store): trowel.store.Answer Puts pieces into storage.
---@field grant fun(fields: trowel.grant): trowel.grant.Answer Puts a new piece straight into storage, for free.
---@field set_area fun(fields?: trowel.set_area): trowel.set_area.Answer Makes an area, or changes one.
---@field set_guest fun(fields: trowel.set_guest): trowel.set_guest.Answer Lets a player build in an area, or no longer.
---@field remove_area fun(fields: trowel.remove_area): trowel.remove_area.Answer Removes an area.
---@field set_trait fun(fields: trowel.set_trait): trowel.set_trait.Answer Writes a trait.
---@field add_trait fun(fields: trowel.add_trait): trowel.add_trait.Answer Adds to a trait that is a number.
---@field remove_trait fun(fields: trowel.remove_trait): trowel.remove_trait.Answer Takes a trait back to its default, if it has one.
---@field copy fun(fields?: trowel.copy): trowel.copy.Answer Copies objects to the asker's clipboard.
---@field paste fun(fields?: trowel.paste): trowel.paste.Answer Places a copy of the clipboard or of a blueprint.
---@field duplicate fun(fields?: trowel.duplicate): trowel.duplicate.Answer Places a copy of objects, by default beside them toward +x.
---@field repeat fun(fields: trowel.repeat): trowel.repeat.Answer Places copies, each `offset` from the last and turned `degrees` more about the pivot.
---@field save_blueprint fun(fields: trowel.save_blueprint): trowel.save_blueprint.Answer Keeps a copy of objects in the world, under a name.
---@field remove_blueprint fun(fields: trowel.remove_blueprint): trowel.remove_blueprint.Answer Removes a blueprint.
---@field join fun(fields: trowel.join): trowel.join.Answer Adds a player, or lets a removed player back in.
---@field trust fun(fields: trowel.trust): trowel.trust.Answer Lets a player edit the asker's protected parts, or no longer.
---@field set_role fun(fields: trowel.set_role): trowel.set_role.Answer Changes a player's role, and lets them back in if they were removed.
---@field remove_player fun(fields: trowel.remove_player): trowel.remove_player.Answer Shuts a player out, and leaves what they built.
---@field set_team fun(fields: trowel.set_team): trowel.set_team.Answer Puts a player in a team, or in none.
---@field use fun(fields: trowel.use): trowel.use.Answer Opens or shuts a door.
---@field act fun(fields: trowel.act): trowel.act.Answer Uses one of the game's verbs.
---@field batch fun(fields: trowel.batch): trowel.batch.Answer Carries out several operations whole or not at all, as one step of undo.
---@field tell fun(fields: trowel.tell): trowel.tell.Answer Shows a line of text to a player, or to all.
---@field set_time_of_day fun(fields: trowel.set_time_of_day): trowel.set_time_of_day.Answer Sets the time of day.
---@field damage fun(fields: trowel.damage): trowel.damage.Answer Takes health from pieces, or from all within a radius.
---@field repair fun(fields: trowel.repair): trowel.repair.Answer Gives a piece its full health, for the missing share of its price.
---@field upgrade fun(fields: trowel.upgrade): trowel.upgrade.Answer Changes a piece to another kind where it stands, for that one's price.

--- The edits, made as the game. One that is refused refuses the whole command.
---@class trowel.Game: trowel.Edits
---@field try trowel.Edits The same edits, which answer a refusal instead.
game = {}

--- A function for each verb that the game declares.
---@type table<string, fun(call: trowel.Call): trowel.Ruling>
verbs = {}

--- Makes a refusal, for a rule to return.
---@param reason trowel.Reason
---@param detail? string A line for the player, of up to 64 characters.
---@return trowel.Answer
function refuse(reason, detail) end

--- Has a rule run whenever the game's clock reaches a multiple of these seconds. Call it while the script loads.
---@param seconds number
---@param rule fun(): trowel.Ruling
function every(seconds, rule) end

--- Has a rule run once the present edit is complete, and what it removes has gone.
---@param rule fun(): trowel.Ruling
function defer(rule) end
