#include "world/built_in_attachments.hpp"

#include "base/text.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/world/names.hpp>

namespace trowel {
namespace {

template <class Member>
AttachmentValue attached_value_of(const Member& member) {
    if constexpr (NamedEnum<Member>) {
        const std::span<const std::string_view> names = names_of(member);
        return std::string(is_in_range(member, {}) ? names[static_cast<std::size_t>(member)] : "");
    } else if constexpr (Is<Member, Color>) {
        return text_of(member);
    } else {
        return member;
    }
}

template <class Member>
std::optional<Member> member_from(const AttachmentValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    if constexpr (NamedEnum<Member>) {
        const std::span<const std::string_view> names = names_of(Member());
        const auto found = text != nullptr ? std::ranges::find(names, *text) : names.end();
        return found != names.end() ? std::optional(static_cast<Member>(found - names.begin())) : std::nullopt;
    } else if constexpr (Is<Member, Color>) {
        return text != nullptr ? color_written(*text) : std::nullopt;
    } else {
        const auto* plain = std::get_if<Member>(&value);
        return plain != nullptr ? std::optional(*plain) : std::nullopt;
    }
}

template <Described Record>
std::optional<Attachment> attachment_of(const std::optional<Record>& record) {
    if (!record) {
        return std::nullopt;
    }
    Attachment attachment;
    describe(*record,
             [&](const auto& member, const Field& field) { attachment[field.name] = attached_value_of(member); });
    return attachment;
}

/// Nothing if a field is unknown, or is of the wrong kind. One that is missing has its default.
template <Described Record>
std::optional<Record> record_in(const Attachment* attachment) {
    if (attachment == nullptr) {
        return std::nullopt;
    }
    Record record;
    std::size_t understood = 0;
    describe(record, [&]<class Member>(Member& member, const Field& field) {
        const auto given = attachment->find(field.name);
        if (std::optional<Member> value =
                given != attachment->end() ? member_from<Member>(given->second) : std::nullopt) {
            member = std::move(*value);
            ++understood;
        }
    });
    return understood == attachment->size() ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace

std::optional<Light> light_of(const Part& part) {
    return part.attachments.empty() ? std::nullopt : record_in<Light>(part.attachments.find(light_attachment));
}

void set_light(Part& part, const std::optional<Light>& light) {
    part.attachments.set(light_attachment, attachment_of(light));
}

std::optional<Sign> sign_in(const Attachments& attachments) {
    return attachments.empty() ? std::nullopt : record_in<Sign>(attachments.find(sign_attachment));
}

void set_sign(Attachments& attachments, const std::optional<Sign>& sign) {
    attachments.set(sign_attachment, attachment_of(sign));
}

std::optional<Sign> sign_of(const Part& part) {
    return sign_in(part.attachments);
}

void set_sign(Part& part, const std::optional<Sign>& sign) {
    set_sign(part.attachments, sign);
}

std::optional<std::string_view> find_built_in_flaw(std::string_view name, const Attachment& attachment) {
    if (name == light_attachment) {
        const std::optional<Light> light = record_in<Light>(&attachment);
        return light ? find_out_of_range(*light) : "That is not a light";
    }
    const std::optional<Sign> sign = record_in<Sign>(&attachment);
    if (sign && first_characters(sign->text, max_sign_characters).size() < sign->text.size()) {
        return sign_too_long;
    }
    return sign ? find_out_of_range(*sign) : "That is not a sign";
}

Attachments::Map without_built_in(const Attachments& attachments) {
    Attachments::Map own = attachments.all();
    std::erase_if(own, [](const auto& entry) { return is_built_in(entry.first); });
    return own;
}

}  // namespace trowel
