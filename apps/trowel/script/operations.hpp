#pragma once

#include "formats/json/fields.hpp"
#include "local_room.hpp"

namespace trowel::app {

/// Carries out one line of a script. Throws `json::Unreadable`, having changed nothing, if it cannot be understood.
[[nodiscard]] json::Value answer_line(LocalRoom& room, std::string_view line);

/// One line, with the fields that every operation shares already read.
struct Call {
    LocalRoom& room;
    json::Fields& fields;
    Actor actor;
    bool dry;
};

/// The fields of the answer besides `ok`.
using Reply = Result<json::Value>;

namespace operations {

Reply join(const Call& call);
Reply place_part(const Call& call);
Reply translate(const Call& call);
Reply turn(const Call& call);
Reply demolish(const Call& call);
Reply import_file(const Call& call);

Reply aim_part(const Call& call);
Reply sweep(const Call& call);
Reply drag(const Call& call);
Reply get(const Call& call);
Reply stats(const Call& call);

}  // namespace operations
}  // namespace trowel::app
