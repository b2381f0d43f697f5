#include "lua/call_host.hpp"

#include "lua/json_values.hpp"
#include "rules/execution.hpp"
#include "rules/sites.hpp"
#include "script/hook_fields.hpp"
#include "script/operation.hpp"

namespace trowel::lua {
namespace {

/// A paste asks the same few things for each of its objects.
constexpr std::size_t most_remembered_queries = 64;

void put_point(Encoder& encoder, const Vec3& point) {
    encoder.put(Tag::list).put_count(3);
    for (const double number : {point.x, point.y, point.z}) {
        encoder.put(Tag::number).put(number);
    }
}

void put_edit_field(Encoder& encoder, const script::HookField& field, const HookEdit& edit, const World& world) {
    if (field.name == "bounds") {
        // Most checks read these, and JSON would take longer than the check.
        put_point(encoder.put(Tag::table).put_count(2).put_text("low"), edit.bounds.low);
        put_point(encoder.put_text("high"), edit.bounds.high);
    } else if (field.name == "index") {
        // Lua counts from 1.
        put_json(encoder, edit.index + 1);
    } else {
        put_json(encoder, field.read(edit, world));
    }
}

}  // namespace

void put_edit(Encoder& encoder, const HookEdit& edit, const World& world) {
    encoder.put(Tag::table).put_count(script::hook_fields().size());
    for (const script::HookField& field : script::hook_fields()) {
        put_edit_field(encoder.put_text(field.name), field, edit, world);
    }
}

std::string CallHost::operator()(std::string_view request) {
    try {
        return answer(request);
    } catch (const std::exception& error) {
        return Encoder().put(false).put_text(error.what()).bytes;
    }
}

std::string CallHost::answer(std::string_view request) {
    Decoder query(request);
    Encoder answer;
    answer.put(true);
    switch (query.take<Query>()) {
    case Query::field:
        put_field(query.take_text(), answer);
        return std::move(answer.bytes);
    case Query::operation:
        return answer_operation(request, query);
    case Query::defer:
        consequences_->defer(script_.deferred(query.take<std::int32_t>()));
        break;
    case Query::print:
        script_.print(std::string(query.take_text()));
        break;
    case Query::seed:
        const World& world = consequences_->world();
        return answer.put(Tag::integer).put((world.clock() << 24U) + static_cast<std::uint64_t>(world.next_id())).bytes;
    }
    return answer.put(Tag::nil).bytes;
}

void CallHost::put_field(std::string_view name, Encoder& answer) {
    if (context_ == nullptr) {
        throw std::runtime_error("that edit's check is over");
    }
    const HookEdit& edit = edit_ ? *edit_ : edit_.emplace(*context_);
    const auto field = std::ranges::find(script::hook_fields(), name, &script::HookField::name);
    if (name.empty()) {
        put_edit(answer, edit, context_->world);
    } else if (field != script::hook_fields().end()) {
        put_edit_field(answer, *field, edit, context_->world);
    } else {
        answer.put(Tag::nil);
    }
}

std::string CallHost::answer_operation(std::string_view request, Decoder& query) {
    const bool is_in_check = consequences_ == nullptr && context_->state != nullptr;
    auto* remembered = is_in_check ? &context_->state->answered_queries : nullptr;
    if (remembered != nullptr) {
        if (const auto found = remembered->find(request); found != remembered->end()) {
            return found->second;
        }
    }
    Encoder answer;
    put_json(answer.put(true), perform(query));
    if (remembered != nullptr && remembered->size() < most_remembered_queries) {
        remembered->emplace(request, answer.bytes);
    }
    return std::move(answer.bytes);
}

script::Json CallHost::perform(Decoder& query) {
    // Or a script that ignores refusals would go on preparing edits that cannot be made.
    if (const auto limit = consequences_ != nullptr ? Execution::limit_passed_by(*consequences_) : std::nullopt) {
        throw std::runtime_error(limit->detail);
    }
    if (!target_) {
        Transaction* transaction = consequences_ != nullptr ? &consequences_->transaction() : nullptr;
        target_ = context_ != nullptr ? script::target_of(*context_, transaction) : script::target_of(*consequences_);
    }
    const std::string name(query.take_text());
    try {
        script::Json line = take_json(query);
        if (line.is_array() && !line.empty()) {
            throw script::Unreadable("the fields need names");
        }
        line = line.is_object() ? std::move(line) : script::Json::object();
        line["op"] = name;
        script::Fields fields(std::move(line), target_->world());
        return script::answer_of(script::perform(*target_, fields, {}));
    } catch (const script::BadValue& fault) {
        return script::answer_of(Refusal(Reason::invalid, fault.what()));
    } catch (const script::Unreadable& fault) {
        throw std::runtime_error(name + ": " + fault.what());
    }
}

}  // namespace trowel::lua
