#include "client.hpp"

#include <trowel/tools/actions.hpp>

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

using namespace trowel;
using namespace trowel::c;

namespace {

Pixel given_pixel(const trowel_pixel& pixel) {
    require(std::isfinite(pixel.x) && std::isfinite(pixel.y), "A pixel must be finite");
    return {pixel.x, pixel.y};
}

Control given_control(const char* name) {
    const std::optional<Control> control = control_named(given_text(name, "control"));
    if (!control) {
        throw std::invalid_argument(std::string("No such control: ") + name);
    }
    return *control;
}

/// The actions that may be refused.
std::optional<Refusal> perform_edit(Editor& editor, std::int32_t action) {
    switch (action) {
    case TROWEL_DO_DELETE:
        return delete_or_cancel(editor);
    case TROWEL_DO_REMOVE_AIMED:
        return remove_aimed(editor);
    case TROWEL_DO_UNDO:
        return editor.submit(Undo());
    case TROWEL_DO_REDO:
        return editor.submit(Redo());
    case TROWEL_DO_COPY:
        return copy(editor);
    case TROWEL_DO_CUT:
        return cut(editor);
    case TROWEL_DO_PASTE:
        return paste(editor);
    case TROWEL_DO_DUPLICATE:
        return duplicate(editor);
    case TROWEL_DO_UNGROUP:
        return editor.selection().ids().empty() ? std::nullopt : editor.submit(Ungroup{editor.selection().ids()});
    case TROWEL_DO_ADD_SIGN:
        return add_sign(editor);
    case TROWEL_DO_CONFIRM:
    case TROWEL_DO_DECLINE:
        return editor.confirm(action == TROWEL_DO_CONFIRM);
    default:
        return Refusal(Reason::invalid, "No such action: " + std::to_string(action));
    }
}

std::optional<Refusal> perform(Client& client, std::int32_t action) {
    switch (action) {
    case TROWEL_DO_BACK_OUT:
        client.editor().back_out();
        break;
    case TROWEL_DO_SELECT_ALL:
        select_all(client.editor());
        break;
    case TROWEL_DO_JUDGE_PREVIEW:
        client.editor().judge_preview();
        break;
    case TROWEL_DO_DROP_SUGGESTION:
        client.editor().suggest(std::nullopt);
        break;
    case TROWEL_DO_DOUBLE_CLICK:
        client.controls().mark_double_click();
        break;
    case TROWEL_DO_LOSE_POINTER:
        client.editor().lose_pointer();
        break;
    case TROWEL_DO_ABANDON:
        client.controls().abandon();
        break;
    case TROWEL_DO_REDRAW:
        client.redraw();
        break;
    default:
        return perform_edit(client.editor(), action);
    }
    return std::nullopt;
}

}  // namespace

trowel_status trowel_client_set_view(trowel_client* client, const double* world_to_clip, double width, double height) {
    return working(client, [&](Client& core) {
        const glm::dmat4 matrix = glm::make_mat4(&given(world_to_clip, "matrix"));
        require(std::isnormal(glm::determinant(matrix)), "The matrix must be finite, and have an inverse");
        core.editor().set_view({matrix, given_pixel({width, height})});
    });
}

trowel_status trowel_client_move_pointer(trowel_client* client, trowel_pixel pixel, uint8_t is_touch) {
    return working(client, [&](Client& core) { core.controls().move_pointer(given_pixel(pixel), is_touch != 0); });
}

trowel_status trowel_client_set_cursor_captured(trowel_client* client, uint8_t is_captured) {
    return working(client, [&](Client& core) { core.editor().set_cursor_captured(is_captured != 0); });
}

trowel_status trowel_client_press(trowel_client* client, const char* key, uint8_t extends) {
    return working(client,
                   [&](Client& core) { return core.controls().key_down(given_text(key, "key"), extends != 0); });
}

trowel_status trowel_client_release(trowel_client* client, const char* key) {
    return working(client, [&](Client& core) { return core.controls().release(given_text(key, "key")); });
}

trowel_status trowel_client_work(trowel_client* client, const char* control) {
    return working(client, [&](Client& core) { return core.controls().work(given_control(control)); });
}

trowel_status trowel_client_perform(trowel_client* client, int32_t editor_action) {
    return working(client, [&](Client& core) { return perform(core, editor_action); });
}

trowel_status trowel_client_captures_touch(const trowel_client* client, trowel_pixel pixel, uint8_t* captures) {
    return guarded([&] {
        return give(captures, to_flag(given(client, "client").core.controls().captures_touch_at(given_pixel(pixel))));
    });
}

trowel_status trowel_client_pick(const trowel_client* client, trowel_pixel pixel, trowel_hit* hit) {
    return guarded([&] {
        const std::optional<Hit> found = given(client, "client").core.editor().aim(given_pixel(pixel));
        return found ? give(hit, to_c(*found)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_client_bindings(const trowel_client* client, const trowel_binding** bindings, size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        std::vector<trowel_binding> all;
        for (int number = 0; number < control_count; ++number) {
            const auto control = static_cast<Control>(number);
            const KeyTable::Keys& keys = core.controls().keys().keys_of(control);
            all.push_back({loan.text(name_of(control)), loan.texts(keys), keys.size()});
        }
        return give_lent(bindings, count, loan.keep(std::move(all))->data(), control_count);
    });
}

trowel_status trowel_client_bind(trowel_client* client, const trowel_binding* bindings, size_t count) {
    return working(client, [&](Client& core) {
        std::vector<KeyTable::Binding> wanted;
        for (const trowel_binding& binding : given_list(bindings, count, "list of bindings")) {
            wanted.push_back({given_control(binding.control), {}});
            for (const char* key : given_list(binding.keys, binding.key_count, "list of keys")) {
                wanted.back().keys.emplace_back(given_text(key, "key"));
            }
        }
        const std::optional<KeyTable::Clash> clash = core.controls().keys().bind(wanted);
        return clash ? answer(TROWEL_INVALID, clash->cause) : answer(TROWEL_OK);
    });
}
