#include <vector>

#include "adapters/assimp/recentred.hpp"
#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::assimp {
namespace {

/// Keeps an OBJ file's positions, texture coordinates and faces. Materials and normals do not shape ground.
class ObjText {
 public:
  /// False if the statement is one of those, and is not sound.
  bool read(std::string_view statement) {
    const std::string keyword = lower_case(take_word(statement));
    if (keyword == "v") return read_position(statement);
    if (keyword == "vt") return read_uv(statement);
    return keyword != "f" || read_face(statement);
  }

  /// OBJ has no count and no end mark, so a cut shows only in what it leaves.
  Status check_whole(bool ends_with_line_break) const {
    if (faces_.empty())
      return fail(ErrorCode::bad_file, {"it has no faces: it is truncated, or no OBJ mesh"});
    if (!ends_with_line_break && std::ranges::find(used_, false) != used_.end()) {
      return fail(ErrorCode::bad_file,
                  {"it seems truncated, as it ends within a line and has vertices that no ",
                   "face uses; if it is whole, end it with a line break"});
    }
    return {};
  }

  Recentred recentred() const {
    Recentred result = centred_on(positions_);
    for (const Vec3& position : positions_) {
      const Vec3 moved = position - result.offset;
      result.bytes += 'v';
      for (const double number : {moved.x, moved.y, moved.z}) append_number(result.bytes, number);
      result.bytes += '\n';
    }
    result.bytes.append(uvs_).append(faces_);
    return result;
  }

 private:
  bool read_position(std::string_view words) {
    Vec3 position;
    for (double* coordinate : {&position.x, &position.y, &position.z}) {
      *coordinate = parse_decimal(take_word(words)).value_or(no_height);
    }
    positions_.push_back(position);
    used_.push_back(false);
    return length(position) < 1e15;
  }

  bool read_uv(std::string_view words) {
    const double u = parse_decimal(take_word(words)).value_or(no_height);
    const std::string_view second = take_word(words);
    const double v = second.empty() ? 0 : parse_decimal(second).value_or(no_height);
    uvs_ += "vt";
    for (const double number : {u, v}) append_number(uvs_, number);
    uvs_ += '\n';
    ++uv_count_;
    return length(Vec2{u, v}) < 1e15;
  }

  /// From one, or zero if it names none of the `count` so far. A negative index counts back from the last.
  static std::size_t index_in(std::string_view word, std::size_t count) {
    std::int64_t index = parse_number<std::int64_t>(word).value_or(0);
    if (index < 0) index += static_cast<std::int64_t>(count) + 1;
    return index > 0 && std::cmp_less_equal(index, count) ? static_cast<std::size_t>(index) : 0;
  }

  bool read_face(std::string_view words) {
    std::size_t corners = 0;
    std::size_t textured = 0;
    faces_ += 'f';
    for (std::string_view corner = take_word(words); !corner.empty(); corner = take_word(words), ++corners) {
      const std::size_t slash = std::min(corner.find('/'), corner.size());
      const std::size_t position = index_in(corner.substr(0, slash), positions_.size());
      if (position == 0) return false;
      used_[position - 1] = true;
      faces_.append(" ").append(std::to_string(position));
      corner.remove_prefix(std::min(slash + 1, corner.size()));
      if (uv_count_ == 0 || corner.empty() || corner.starts_with('/')) continue;
      const std::size_t uv = index_in(corner.substr(0, corner.find('/')), uv_count_);
      if (uv == 0) return false;
      faces_.append("/").append(std::to_string(uv));
      ++textured;
    }
    faces_ += '\n';
    return corners >= 3 && (textured == 0 || textured == corners);
  }

  std::vector<Vec3> positions_;
  std::vector<bool> used_;
  std::size_t uv_count_ = 0;
  std::string uvs_;
  std::string faces_;
};

}  // namespace

Result<Recentred> recentre_obj(std::string_view bytes) {
  const Result<std::string> plain = plain_text(bytes);
  if (!plain || plain->find('\0') != std::string::npos)
    return fail(ErrorCode::bad_file, {"it is no OBJ mesh, which is text in UTF-8 or UTF-16"});
  std::string_view text = *plain;
  ObjText obj;
  std::string statement;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    statement += line.substr(0, line.find('#'));
    if (statement.ends_with('\\') && !text.empty()) {
      statement.back() = ' ';
      continue;
    }
    if (!obj.read(statement)) {
      return fail(ErrorCode::bad_file,
                  {"line ", number, " is truncated or damaged, or names a vertex that is not ", "there: '",
                   statement.substr(0, 80), "'"});
    }
    statement.clear();
  }
  if (const Status whole = obj.check_whole(plain->ends_with('\n')); !whole) return whole.error();
  return obj.recentred();
}

}  // namespace dtc::assimp
