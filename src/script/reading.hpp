#pragma once

#include "rules/command_descriptions.hpp"
#include "script/operation.hpp"

// Fields that several operations take. A bad value is noted, and refused once the fields are finished.
namespace trowel::script {

[[nodiscard]] std::vector<ObjectId> read_id_or_ids(Fields& fields);
/// From 0, the default, to 3.
[[nodiscard]] int read_turns(Fields& fields);
/// A `cell` and its `turns`, or for a free piece a `position` and its `rotation`.
[[nodiscard]] Placement read_placement(Fields& fields);

/// Up to an hour's worth.
[[nodiscard]] std::size_t read_ticks(Fields& fields);
[[nodiscard]] double read_increment(Fields& fields);
[[nodiscard]] Ray read_ray(Fields& fields);
/// Rejects a point that is out of a query's reach.
void check_point(Fields& fields, const Vec3& point, const char* name);

/// Reads a command by its description.
template <Described Wanted>
[[nodiscard]] Wanted read_command(Fields& fields) {
    Wanted command;
    describe(command, [&]<class Member>(Member& member, const Field& field) {
        if constexpr (Is<Member, std::vector<ObjectId>>) {
            if (std::string_view(field.name) == objects_field.name) {
                member = read_id_or_ids(fields);
                return;
            }
        }
        if (!field.is_record_only) {
            fields.read(member, field);
        }
    });
    return command;
}

/// The whole of an operation that has just its command's fields.
template <Described Wanted>
[[nodiscard]] Reply plain(const Call& call) {
    return edit(call, read_command<Wanted>(call.fields));
}

/// The reply to a line of an exported script that would replace what the world has.
[[nodiscard]] Reply pass_over(const Call& call);

}  // namespace trowel::script
