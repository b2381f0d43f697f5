#include "base/report.hpp"
#include "roblox/classes.hpp"
#include "roblox/lights_and_signs.hpp"
#include "roblox/tables.hpp"
#include "roblox/writers.hpp"
#include "world/built_in_attachments.hpp"

#include <trowel/rules/command.hpp>

#include <algorithm>
#include <variant>

namespace trowel::roblox {
namespace {

/// Roblox has trusses that are 2 by 2, and an even length of up to 512.
bool is_roblox_truss(const Vec3& size) {
    const double length = std::max({size.x, size.y, size.z});
    const std::array sides{size.x, size.y, size.z};
    return std::ranges::count(sides, 2) >= 2 && length <= 512 && std::fmod(length, 2) == 0;
}

/// Takes out of UTF-8 text what XML 1.0 cannot hold, even as an escape. Answers whether there was any.
bool erase_barred_from_xml(std::string& text) {
    const std::size_t length = text.size();
    std::erase_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r'; });
    for (const std::string_view noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = text.find(noncharacter); at != std::string::npos; at = text.find(noncharacter, at)) {
            text.erase(at, noncharacter.size());
        }
    }
    return text.size() < length;
}

Instance instance_of(const Part& part) {
    Instance instance;
    instance.position = part.solid.position;
    instance.axes = part.solid.rotation.matrix();
    instance.size = part.solid.size;
    instance.shape = number_of(part.solid.shape);
    instance.material = number_of(part.material);
    instance.color = part.color;
    instance.transparency = static_cast<float>(part.transparency);
    instance.reflectance = static_cast<float>(part.reflectance);
    instance.anchored = part.anchored;
    instance.can_collide = part.collides;
    return instance;
}

/// The indexes of the objects, with each group's members together where its first one is.
std::vector<std::size_t> grouped_order_of(const ObjectList& objects) {
    // What each group holds, in order: an object's index, or a group within it.
    using Entry = std::variant<std::size_t, GroupId>;
    std::map<GroupId, std::vector<Entry>> contents{{GroupId::none, {}}};
    for (std::size_t index = 0; index < objects.size; ++index) {
        const GroupPath path = group_path_of(objects.at(index));
        for (std::size_t depth = 1; depth <= path.depth(); ++depth) {
            if (const GroupPath& level = path.first(depth); contents.try_emplace(level.id()).second) {
                contents[level.parent().id()].emplace_back(level.id());
            }
        }
        contents[path.id()].emplace_back(index);
    }

    std::vector<std::size_t> order;
    order.reserve(objects.size);
    for (std::vector<Entry> pending{GroupId::none}; !pending.empty();) {
        const Entry entry = pending.back();
        pending.pop_back();
        if (const auto* group = std::get_if<GroupId>(&entry)) {
            std::ranges::reverse_copy(contents[*group], std::back_inserter(pending));
        } else {
            order.push_back(std::get<std::size_t>(entry));
        }
    }
    return order;
}

/// Turns objects into instances, one object at a time.
class RobloxStream final : public ExportStream {
public:
    RobloxStream(ObjectList objects, const Grid& grid, const RobloxForm& form)
        : objects_(std::move(objects)),
          order_(grouped_order_of(objects_)),
          grid_(grid),
          form_(form),
          writer_(form.is_xml ? make_xml_writer() : make_binary_writer()) {}

private:
    bool write_next(std::string& file) override {
        if (next_ == 0 && form_.is_place) {
            open("Workspace", "Workspace", {}, file);
        }
        if (next_ == order_.size()) {
            finish(file);
            return false;
        }
        const Object object = objects_.at(order_[next_++]);
        enter_groups(group_path_of(object), file);
        if (const auto* piece = std::get_if<Piece>(&object)) {
            write_piece(*piece, file);
        } else {
            write_part(std::get<Part>(object), file);
        }
        return true;
    }

    void finish(std::string& file) {
        enter_groups({}, file);
        if (form_.is_place) {
            writer_->close(file);
        }
        writer_->finish(file);
        std::vector<std::string> lines = report_.lines();
        if (part_count_ > max_objects_per_command) {
            lines.push_back(count_of(part_count_, "part") + " are more than Trowel imports from one file");
        }
        warnings.insert(warnings.begin(), lines.begin(), lines.end());
    }

    /// Closes and opens models until those of the path are the open ones.
    void enter_groups(const GroupPath& path, std::string& file) {
        while (open_groups_.id() != path.first(open_groups_.depth()).id()) {
            writer_->close(file);
            open_groups_ = GroupPath(open_groups_.parent());
        }
        while (open_groups_.depth() < path.depth()) {
            open_groups_ = path.first(open_groups_.depth() + 1);
            open("Model", open_groups_.name().empty() ? "Group" : open_groups_.name(), {}, file);
        }
    }

    void write_sign(const Sign& sign, std::string& file) {
        Instance gui;
        gui.face = static_cast<std::uint32_t>(sign.face);
        Instance label;
        label.set_text(sign.text);
        label.color = sign.color;
        if (form_.is_xml && erase_barred_from_xml(label.text)) {
            report_.note("cleared of characters that XML cannot hold", "sign");
        }
        open("SurfaceGui", sign_name, std::move(gui), file);
        open("TextLabel", "", std::move(label), file);
        writer_->close(file);
        writer_->close(file);
    }

    /// What has no name takes its class's, as it would in Studio.
    void open(std::string_view class_name, std::string_view name, Instance instance, std::string& file) {
        instance.set_name(name);
        if (form_.is_xml && erase_barred_from_xml(instance.name)) {
            report_.note("cleared of characters that XML cannot hold", "name");
        }
        if (instance.name.empty()) {
            instance.name = class_name;
        }
        writer_->open(class_name, instance, file);
    }

    void write_piece(const Piece& piece, std::string& file) {
        if (piece.storage) {
            report_.leave_out("stored piece");
            return;
        }
        report_.leave_out("attachment", without_built_in(piece.attachments).size());
        const PieceKind* kind = grid_.kind_named(piece.name);
        if (kind == nullptr) {
            report_.note("turned into plain boxes, for lack of a look in this game", "piece");
        } else {
            report_.note(kind->parts.empty() ? "turned into bare colliders" : "turned into plain parts", "piece");
        }
        open("Model", piece.name, {}, file);
        for (Part& part : grid_.parts_of(piece, piece.swing)) {
            part.name = part.name.empty() ? piece.name : part.name;
            write_part(part, file);
        }
        for (const Part& part : grid_.light_and_sign_parts_of(piece)) {
            write_part(part, file);
        }
        writer_->close(file);
    }

    void write_part(const Part& part, std::string& file) {
        ++part_count_;
        report_.leave_out("attachment", without_built_in(part.attachments).size());
        const Solid& solid = part.solid;
        Instance instance = instance_of(part);
        if (glm::distance(Vec3(instance.position), solid.position) > touch_tolerance) {
            report_.note("moved by over 0.001, since Roblox keeps seven digits");
        }
        if (solid.shape == Shape::truss && !is_roblox_truss(solid.size)) {
            report_.note("may change in Studio, whose trusses are 2 by 2 and of even length");
        }
        open(class_for(solid.shape), part.name, std::move(instance), file);
        if (const std::optional<Light> light = light_of(part)) {
            open(class_for(*light), "", roblox::instance_of(*light), file);
            writer_->close(file);
        }
        if (const std::optional<Sign> sign = sign_of(part)) {
            write_sign(*sign, file);
        }
        if (!part.is_protected) {
            open("BoolValue", protection_name, {}, file);
            writer_->close(file);
        }
        writer_->close(file);
    }

    ObjectList objects_;
    std::vector<std::size_t> order_;
    const Grid& grid_;
    RobloxForm form_;
    std::unique_ptr<InstanceWriter> writer_;
    std::size_t next_ = 0;
    GroupPath open_groups_;  ///< Whose models are open.
    ConversionReport report_;
    std::size_t part_count_ = 0;
};

}  // namespace

}  // namespace trowel::roblox

namespace trowel {

std::unique_ptr<ExportStream> stream_roblox(ObjectList objects, const Grid& grid, const RobloxForm& form) {
    return std::make_unique<roblox::RobloxStream>(std::move(objects), grid, form);
}

Export write_roblox(const Build& build, const Grid& grid, const RobloxForm& form) {
    const std::unique_ptr<ExportStream> stream = stream_roblox(objects_of(build), grid, form);
    std::string content = stream->read_all();
    return {std::move(content), std::move(stream->warnings)};
}

}  // namespace trowel
