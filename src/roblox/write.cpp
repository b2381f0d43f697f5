#include "formats/account.hpp"
#include "roblox/classes.hpp"
#include "roblox/tables.hpp"

#include <trowel/rules/command.hpp>

#include <algorithm>

namespace trowel::roblox {
namespace {

/// Roblox has trusses that are 2 by 2, and an even length of up to 512.
bool is_roblox_truss(const Vec3& size) {
    const double length = std::max({size.x, size.y, size.z});
    const std::array sides{size.x, size.y, size.z};
    return std::ranges::count(sides, 2) >= 2 && length <= 512 && std::fmod(length, 2) == 0;
}

bool is_barred_from_xml(unsigned char letter) {
    return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
}

/// Makes a document of objects.
class Composer {
public:
    Composer(const Grid& grid, bool is_xml) : grid_(grid), is_xml_(is_xml) {}

    Document document;
    Account account;
    std::size_t part_count = 0;

    /// Each group goes where its first member is.
    void add(const Build& build, std::uint32_t parent) {
        std::map<GroupId, std::vector<const Object*>> groups;
        for (const Object& object : build) {
            if (group_of(object) != GroupId::none) {
                groups[group_of(object)].push_back(&object);
            }
        }
        for (const Object& object : build) {
            if (group_of(object) == GroupId::none) {
                add_object(object, parent);
            } else if (const auto group = groups.extract(group_of(object))) {
                const std::uint32_t model = add_named("Model", "Group", parent);
                for (const Object* member : group.mapped()) {
                    add_object(*member, model);
                }
            }
        }
    }

    std::uint32_t add_named(std::string_view class_name, std::string_view name, std::uint32_t parent) {
        const std::uint32_t index = document.add(class_name, parent);
        document.instances.back().set_name(name);
        if (is_xml_ && std::erase_if(document.instances.back().name, is_barred_from_xml) > 0) {
            account.note("cleared of control characters, which XML cannot hold", "name");
        }
        return index;
    }

private:
    void add_object(const Object& object, std::uint32_t parent) {
        if (const auto* piece = std::get_if<Piece>(&object)) {
            add_piece(*piece, parent);
        } else {
            add_part(std::get<Part>(object), parent);
        }
    }

    void add_piece(const Piece& piece, std::uint32_t parent) {
        if (piece.storage) {
            account.leave_out("stored piece");
            return;
        }
        const PieceKind* kind = grid_.kind_named(piece.name);
        if (kind == nullptr) {
            account.note("turned into plain boxes, for lack of a look in this game", "piece");
        } else {
            account.note(kind->parts.empty() ? "turned into bare colliders" : "turned into plain parts", "piece");
        }
        const std::uint32_t model = add_named("Model", piece.name, parent);
        for (Part& part : grid_.parts_of(piece, piece.swing)) {
            part.name = part.name.empty() ? piece.name : part.name;
            add_part(part, model);
        }
    }

    void add_part(const Part& part, std::uint32_t parent) {
        ++part_count;
        const Solid& solid = part.solid;
        const std::uint32_t index = add_named(class_for(solid.shape), part.name, parent);
        Instance& instance = document.instances.back();
        instance.position = solid.position;
        instance.axes = solid.rotation.matrix();
        instance.size = solid.size;
        instance.shape = number_of(solid.shape);
        instance.material = number_of(part.material);
        instance.color = part.color;
        instance.transparency = static_cast<float>(part.transparency);
        instance.reflectance = static_cast<float>(part.reflectance);
        instance.anchored = part.anchored;
        instance.can_collide = part.collides;
        if (glm::distance(Vec3(instance.position), solid.position) > touch_tolerance) {
            account.note("moved by over 0.001, since Roblox keeps seven digits");
        }
        if (solid.shape == Shape::truss && !is_roblox_truss(solid.size)) {
            account.note("may change in Studio, whose trusses are 2 by 2 and of even length");
        }
        if (!part.is_protected) {
            add_named("BoolValue", protection_name, index);
        }
    }

    const Grid& grid_;
    bool is_xml_;
};

}  // namespace
}  // namespace trowel::roblox

namespace trowel {

Export write_roblox(const Build& build, const Grid& grid, const RobloxForm& form) {
    constexpr std::uint32_t top = roblox::Instance::none;
    roblox::Composer composer(grid, form.is_xml);
    composer.add(build, form.is_place ? composer.add_named("Workspace", "Workspace", top) : top);
    Export file{form.is_xml ? roblox::write_xml(composer.document) : roblox::write_binary(composer.document),
                composer.account.lines()};
    if (composer.part_count > max_objects_per_command) {
        file.warnings.push_back(count_of(composer.part_count, "part") + " are more than Trowel imports from one file");
    }
    return file;
}

}  // namespace trowel
