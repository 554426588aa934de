#include "adapters/cli/text_outputs.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "adapters/scenario/boat.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

Status state_of(const std::ofstream& file, const std::filesystem::path& path) {
  if (file) return {};
  return fail(ErrorCode::bad_file, {"cannot write ", path.filename().string(), ": is the disk full?"});
}

/// Users name their own soils and models, with any characters.
std::string csv_field(std::string_view text) {
  if (text.find_first_of(",\"\n\r") == std::string_view::npos) return std::string(text);
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

/// Numbers each distinct line from 1, as OBJ does.
template <std::size_t Size>
class ObjList {
 public:
  explicit ObjList(std::string_view keyword) : keyword_(keyword) {}

  std::size_t number_of(const std::array<double, Size>& values) {
    const auto [entry, is_new] = numbers_.try_emplace(values, numbers_.size() + 1);
    if (is_new) text_ += fmt::format("{} {}\n", keyword_, fmt::join(values, " "));
    return entry->second;
  }
  const std::string& text() const { return text_; }

 private:
  std::string_view keyword_;
  std::map<std::array<double, Size>, std::size_t> numbers_;
  std::string text_;
};

}  // namespace

Status write_text(const std::filesystem::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return state_of(file, path);
}

Status write_obj(const std::filesystem::path& path, std::span<const Triangle> triangles) {
  ObjList<3> positions("v");
  ObjList<2> uvs("vt");
  std::string faces;
  for (const Triangle& triangle : triangles) {
    faces += 'f';
    for (const auto& [at, uv, normal] : triangle.vertices) {
      faces += fmt::format(" {}/{}", positions.number_of({at.x, at.y, at.z}), uvs.number_of({uv.x, uv.y}));
    }
    faces += '\n';
  }
  return write_text(
      path, "# Metres from the origin: x east, y north, z up.\n" + positions.text() + uvs.text() + faces);
}

ModifierTable::ModifierTable(std::filesystem::path path, std::span<const Soil> soils)
    : path_(std::move(path)), file_(path_, std::ios::binary), soils_(soils) {
  file_ << "time,actor,part,contact,soil,x,y,z,force_x,force_y,force_z,slip,sinkage,resistance,traction,"
           "carried,snow,ice\n";
}

Status ModifierTable::add(double time, std::span<const scenario::Reading> readings) {
  // In the order of `Contact`.
  constexpr std::array<std::string_view, 4> contacts{"none", "touching", "no_ground", "pending"};
  constexpr std::array<std::string_view, 3> ices{"none", "bears", "broken"};  // Of `IceContact`.
  for (const auto& [actor, part, r] : readings) {
    file_ << fmt::format(
        "{:.9g},{},{},{},{},{:.4f},{:.4f},{:.4f},{:.1f},{:.1f},{:.1f},{:.4f},{:.4f},{:.1f},{:.1f},{:.1f},"
        "{:.3f},{}\n",
        time, csv_field(actor), part, contacts.at(static_cast<std::size_t>(r.contact)),
        r.contact == Contact::touching && part != scenario::Boat::part ? csv_field(soils_[r.soil].name) : "",
        r.position.x, r.position.y, r.position.z, r.force.x, r.force.y, r.force.z, r.slip, r.sinkage,
        r.resistance, r.traction, r.carried, r.snow, ices.at(static_cast<std::size_t>(r.ice)));
  }
  return state_of(file_, path_);
}

Status ModifierTable::close() {
  file_.close();
  return state_of(file_, path_);
}

}  // namespace dtc::cli
