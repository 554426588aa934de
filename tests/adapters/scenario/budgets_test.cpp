#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

/// What the IG ends with, after a crater at the origin and a rut beside it.
struct Ending {
  explicit Ending(const std::string& mesh) {
    const auto exercise = must(on_sand("mesh = {" + mesh + R"(}
explosion = [{at = [0, 0], tnt = 10}]
wheel = [{radius = 0.5, width = 0.4, load = 9000, speed = 3, path = [[-6, 8], [6, 9]]}])"));
    play(*exercise);
    counts = exercise->ig().counts();
    const scenario::Patch patch = must(exercise->ig().patch({}));
    added = patch.after.size() - patch.before.size();
  }

  scenario::MemoryIg::Counts counts;
  std::size_t added = 0;
};

TEST_CASE("a scenario's budgets for triangles are kept, and the error gives way") {
  const Ending free("");
  CHECK(free.counts.last.error <= 0.02);
  CHECK(free.counts.last.triangles == free.added);
  REQUIRE(free.added > 400);

  const Ending tight("max_triangles = 100");
  CHECK(tight.added <= 100);
  CHECK(tight.counts.last.error > 0.02);
  CHECK(Ending("max_cell_triangles = 20").added <= 4 * 20);  // The changes lie in four cells.
  CHECK(Ending("max_triangles = 0").added == 0);
}

TEST_CASE("a scenario's distant eye saves triangles") {
  CHECK(Ending("error_per_distance = 0.001, eye = [200, 0]").added < Ending("").added / 2);
}

TEST_CASE("an IG with no time to spare has caught up by the end") {
  const Ending hurried("max_time = 0");
  CHECK(!hurried.counts.last.unfinished);
  CHECK(hurried.counts.last.error <= 0.02);
  CHECK(hurried.counts.deltas > Ending("").counts.deltas);
}

TEST_CASE("cells go idle at the end of a run, however long that takes") {
  // Each of the crater's four cells raises its flag once more, though the run is far shorter.
  const auto notices = [](const std::string& idle_time) {
    const auto exercise =
        must(on_sand("mesh.idle_time = " + idle_time + "\nexplosion = [{at = [0, 0], tnt = 10}]"));
    play(*exercise);
    return exercise->ig().counts().notices;
  };
  CHECK(notices("600") == notices("1"));
}

TEST_CASE("budgets that make no sense are refused by their key") {
  const auto read = [](const std::string& mesh) {
    return read_text("duration = 1\nterrain.builtin = 'flat'\n[mesh]\n" + mesh);
  };
  check_error(read("max_triangles = -1"), ErrorCode::bad_file, "mesh.max_triangles");
  check_error(read("max_cell_triangles = 2.5"), ErrorCode::bad_file, "mesh.max_cell_triangles");
  check_error(read("error_per_distance = 0.01"), ErrorCode::bad_file, "needs mesh.eye");
}

}  // namespace
}  // namespace dtc::test
