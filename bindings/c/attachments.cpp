#include "world_owner.hpp"

using namespace trowel;
using namespace trowel::c;

namespace {

/// The field points into the name and the value.
trowel_attachment_field field_of(const std::string& name, const AttachmentValue& value) {
    trowel_attachment_field field{};
    field.name = name.c_str();
    field.type = TROWEL_FIELD_FLAG + static_cast<std::int32_t>(value.index());
    if (const auto* text = std::get_if<std::string>(&value)) {
        field.text = text->c_str();
    } else if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        field.numbers = numbers->data();
        field.count = numbers->size();
    } else {
        field.number = std::holds_alternative<bool>(value) ? to_flag(std::get<bool>(value)) : std::get<double>(value);
    }
    return field;
}

}  // namespace

trowel_status trowel_world_attachment(const trowel_world* world, trowel_id id, const char* name,
                                      trowel_attachment_field* fields, size_t capacity, size_t* count) {
    return reading(world, [&](const World& target) {
        // The name may point into the last answer.
        const std::string wanted(given_text(name, "name"));
        const HookEdit* edit = world->running_edit;
        const std::optional<Object> object =
            edit != nullptr && to_c(edit->id) == id ? edit->object : target.object(ObjectId{id});
        Attachments& kept = thread_state().attachments;
        kept = object ? attachments_of(*object) : Attachments();
        const Attachment* attachment = kept.find(wanted);
        if (attachment == nullptr) {
            return answer(TROWEL_NOTHING);
        }
        auto field = attachment->begin();
        for (std::size_t index = 0; fields != nullptr && index < std::min(capacity, attachment->size());
             ++index, ++field) {
            fields[index] = field_of(field->first, field->second);
        }
        return give(count, attachment->size());
    });
}

trowel_status trowel_set_attachment(trowel_asker asker, const trowel_id* ids, size_t count, const char* name,
                                    const trowel_attachment_field* fields, size_t field_count) {
    return submit(asker, [&] {
        Attachment attachment;
        for (const trowel_attachment_field& field : given_list(fields, field_count, "list of fields")) {
            attachment[std::string(given_text(field.name, "field's name"))] = from_c(field);
        }
        return SetAttachment{given_ids(ids, count), std::string(given_text(name, "name")), std::move(attachment)};
    });
}

trowel_status trowel_remove_attachment(trowel_asker asker, const trowel_id* ids, size_t count, const char* name) {
    return submit(asker, [&] {
        return SetAttachment{given_ids(ids, count), std::string(given_text(name, "name")), std::nullopt};
    });
}
