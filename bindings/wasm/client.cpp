#include "values.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/world/names.hpp>

#include <emscripten/bind.h>
#include <glm/gtc/type_ptr.hpp>

namespace trowel::wasm {
namespace {

/// A replica, an editor and the batches of both, joined up. bindings/js/types.ts describes each method.
class Client final : private ReplicaHost {
public:
    explicit Client(val host) : host_(std::move(host)) {}

    void connect() { replica_.connect(); }
    void disconnect() { replica_.disconnect(); }
    void receive(const val& message) { replica_.receive(bytes_of(message)); }

    void set_view(const val& world_to_clip, double width, double height) {
        std::vector<double> numbers = emscripten::convertJSArrayToNumberVector<double>(world_to_clip);
        numbers.resize(16);
        editor_.set_view({glm::make_mat4(numbers.data()), {width, height}});
    }

    void set_tool(const std::string& name) { editor_.set_tool(name == "build" ? Tool::build : Tool::select); }

    val change_settings(const val& changes) {
        const Result<EditorSettings> settings = settings_from_js(changes, editor_.settings());
        if (!settings) {
            return to_js(settings.refusal());
        }
        editor_.set_settings(*settings);
        return val::null();
    }

    void move_pointer(double x, double y) { editor_.move_pointer({x, y}); }
    void lose_pointer() { editor_.lose_pointer(); }
    void press(bool extend) { editor_.press(extend); }
    val release() { return to_js(editor_.release()); }
    void cancel() { editor_.cancel(); }
    void back_out() { editor_.back_out(); }
    void select_all() { editor_.select(replica_.world().part_ids()); }
    val delete_selection() { return to_js(editor_.delete_selection()); }

    val drop_file(const val& file, double x, double y) {
        const Result<Sequence> sequence = replica_.drop_file(bytes_of(file), editor_.landing_at({x, y}));
        return sequence ? val(*sequence) : to_js(sequence.refusal());
    }

    void select_created(double first, std::uint32_t count) {
        editor_.set_tool(Tool::select);
        editor_.select(IdRange{static_cast<ObjectId>(first), count}.ids());
    }

    [[nodiscard]] val point_at(double x, double y) const {
        const std::optional<Hit> hit = editor_.aim({x, y});
        return hit ? to_js(hit->point) : val::null();
    }

    [[nodiscard]] val selection_bounds() const { return to_js(editor_.selection().bounds(replica_.world())); }

    [[nodiscard]] val state() const {
        val state = val::object();
        state.set("live", replica_.is_live());
        state.set("farewell", replica_.farewell());
        state.set("unanswered", replica_.unanswered());
        state.set("gameName", replica_.rules().game.name);
        state.set("groundHeight", replica_.rules().game.ground_height);
        state.set("partCount", replica_.world().part_count());
        state.set("tool", std::string(editor_.tool() == Tool::build ? "build" : "select"));
        state.set("settings", to_js(editor_.settings()));
        state.set("selectedCount", editor_.selection().ids().size());
        state.set("hovering", editor_.hovered() != ObjectId::none);
        state.set("ghost", to_js(editor_.ghost()));
        state.set("dragOffset", to_js(editor_.drag_offset()));
        state.set("rectangle", to_js(editor_.rectangle()));
        return state;
    }

    val take_batches() {
        val batches = val::array();
        for (const Batch& batch : batches_.take_changed(replica_.world(), editor_.selection())) {
            batches.call<void>("push", to_js(batch));
        }
        return batches;
    }

private:
    static Bytes bytes_of(const val& array) { return emscripten::convertJSArrayToNumberVector<std::uint8_t>(array); }

    void send(ByteView message) override { host_.call<void>("send", copy_to_js(message.data(), message.size())); }

    void on_answer(Sequence sequence, const Answer& answer) override {
        editor_.rename(provisional_ids(sequence), answer.created);
        host_.call<void>("answered", sequence, to_js(answer));
    }

    void on_changes(const Changes& changes) override {
        batches_.notice(changes);
        editor_.notice(changes);
    }

    val host_;
    Replica replica_{*this};
    Editor editor_{replica_};
    Batches batches_;
};

val material_names() {
    val names = val::array();
    for (int number = 0; number < material_count; ++number) {
        names.call<void>("push", std::string(name_of(static_cast<Material>(number))));
    }
    return names;
}

}  // namespace

EMSCRIPTEN_BINDINGS(trowel) {
    emscripten::function("materialNames", &material_names);
    emscripten::constant("maxFileBytes", max_import_bytes);
    emscripten::class_<Client>("Client")
        .constructor<val>()
        .function("connect", &Client::connect)
        .function("disconnect", &Client::disconnect)
        .function("receive", &Client::receive)
        .function("setView", &Client::set_view)
        .function("setTool", &Client::set_tool)
        .function("changeSettings", &Client::change_settings)
        .function("movePointer", &Client::move_pointer)
        .function("losePointer", &Client::lose_pointer)
        .function("press", &Client::press)
        .function("release", &Client::release)
        .function("cancel", &Client::cancel)
        .function("backOut", &Client::back_out)
        .function("selectAll", &Client::select_all)
        .function("selectCreated", &Client::select_created)
        .function("deleteSelection", &Client::delete_selection)
        .function("dropFile", &Client::drop_file)
        .function("pointAt", &Client::point_at)
        .function("selectionBounds", &Client::selection_bounds)
        .function("state", &Client::state)
        .function("takeBatches", &Client::take_batches);
}

}  // namespace trowel::wasm
