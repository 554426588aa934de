#include <fmt/format.h>

#include <dtc/assimp/glb_writer.hpp>
#include <dtc/gdal/writers.hpp>

#include "adapters/cli/commands.hpp"
#include "adapters/cli/inputs.hpp"
#include "adapters/cli/output_folder.hpp"
#include "adapters/cli/picture/picture.hpp"
#include "adapters/cli/progress.hpp"
#include "adapters/cli/reports.hpp"
#include "adapters/cli/store/keeper.hpp"
#include "adapters/cli/text_outputs.hpp"
#include "adapters/gdal/png_writer.hpp"
#include "adapters/scenario/snow_surface.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

using scenario::Exercise;
using scenario::Patch;

Status write_picture(const Exercise& exercise, const Changes& changes, const Patch& patch, int width,
                     const std::filesystem::path& file) {
  const Result<Picture> picture = draw_picture(exercise, patch, changes.areas, width);
  if (!picture) return picture.status();
  return gdal::write_png(file, picture->width, picture->height, picture->rgb);
}

/// In the middle of the play.
Status write_snapshot(Exercise& exercise, int width, const std::filesystem::path& file) {
  if (Status held = exercise.hold_still(); !held) return held;
  const Result<Changes> changes = survey(exercise);
  if (!changes) return changes.status();
  const Result<Patch> patch = patch_about(*changes, exercise);
  return patch ? write_picture(exercise, *changes, *patch, width, file) : patch.status();
}

Status play(Exercise& exercise, const OutputFolder& out, int picture_width) {
  const std::vector<double>& times = exercise.scenario().picture.times;
  std::size_t taken = 0;
  Progress progress;
  ModifierTable table(out / "modifiers.csv", exercise.cores()[0].soils());
  const auto warned = std::ssize(exercise.warnings());
  const Status played = exercise.play([&](double time, std::span<const scenario::Reading> readings) {
    progress.show("playing", time, exercise.scenario().duration);
    Status status = table.add(time, readings);
    while (status && taken < times.size() && times[taken] <= time + 1e-9)
      status = write_snapshot(exercise, picture_width, out / fmt::format("picture-{}.png", ++taken));
    return status;
  });
  warn({exercise.warnings().begin() + warned, exercise.warnings().end()});
  return played ? table.close() : played;
}

Status write_meshes(const Core& core, const Patch& patch, const OutputFolder& out) {
  std::vector<Triangle> after;
  std::vector<Vec2> centres;
  for (const MeshTriangle& made : patch.after) {
    const auto& [a, b, c] = after.emplace_back(made.triangle).vertices;
    centres.push_back(plan(a.position + b.position + c.position) * (1.0 / 3));
  }
  std::vector<GroundSample> samples(centres.size());
  if (Status sampled = core.samples(centres, samples); !sampled) return sampled;
  std::vector<SnowSample> snow(centres.size());
  if (Status sampled = core.winter().has_rules ? core.snow(centres, snow) : Status{}; !sampled)
    return sampled;
  constexpr assimp::Colour white{0.94F, 0.95F, 0.98F};
  constexpr assimp::Colour icy{0.6F, 0.74F, 0.82F};
  std::vector<assimp::Colour> colours;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    // Fresh soil is darker, which lets ruts show in a viewer with flat light.
    assimp::Colour& colour = colours.emplace_back(core.soils()[samples[i].soil].colour);
    if (snow[i].ice > 0) colour = icy;
    if (snow[i].depth >= 0.01) colour = white;
    for (float& channel : colour) channel *= 1 - 0.25F * patch.after[i].surface.disturbance;
  }
  return first_failure({write_obj(out / "before.obj", patch.before), write_obj(out / "after.obj", after),
                        assimp::write_glb(out / "after.glb", after, colours)});
}

Status write_report(const Exercise& exercise, const Changes& changes, const Patch& patch,
                    const OutputFolder& out) {
  std::vector<std::string> digests;
  for (const Core& core : exercise.cores()) {
    const Result<std::string> digest = core.digest();
    if (!digest) return digest.status();
    digests.push_back(*digest);
  }
  return write_text(out / "report.json", run_report(exercise, changes, patch, digests));
}

Status write_results(const Exercise& exercise, const Changes& changes, const Patch& patch,
                     const OutputFolder& out, int picture_width) {
  const Core& core = exercise.cores()[0];
  Status status = write_report(exercise, changes, patch, out);
  if (!status) return status;
  Progress progress;
  progress.show("writing", 0, 3);
  const double spacing = exercise.scenario().grid.spacing;
  status =
      gdal::write_post_raster(out / "change.tif", exercise.terrain().georeference, spacing, changes.boxes,
                              std::bind_front(scenario::read_visible_changes, std::cref(core), spacing));
  progress.show("writing", 1, 3);
  if (status) status = write_meshes(core, patch, out);
  progress.show("drawing", 2, 3);
  return status ? write_picture(exercise, changes, patch, picture_width, out / "picture.png") : status;
}

}  // namespace

Status run(const RunRequest& request) {
  Result<scenario::Scenario> script = scenario::read_scenario(request.scenario);
  if (!script) return script.status();
  Keeper keeper(request);
  Result<std::unique_ptr<scenario::Network>> network =
      request.live.transport.given()
          ? join_live(request.live, *script, std::bind_front(&Keeper::attach, &keeper))
          : scenario::simulate_network(*script);
  if (!network) return network.status();
  const auto prepared = prepare(*std::move(script), request.terrain, request.options, *std::move(network),
                                maker_for(request.remote));
  if (!prepared) return prepared.status();
  Exercise& exercise = **prepared;
  OutputFolder out;
  if (Status opened = out.open(request.out); !opened) return opened;
  Status status = keeper.start(exercise);
  if (status) status = play(exercise, out, request.picture_width);
  if (status) status = keeper.finish(exercise);
  return status ? write_outputs(exercise, out, request) : status;
}

Status write_outputs(const Exercise& exercise, OutputFolder& out, const RunRequest& request) {
  const Result<Changes> changes = survey(exercise);
  if (!changes) return changes.status();
  const Result<Patch> patch = patch_about(*changes, exercise);
  if (!patch) return patch.status();
  if (patch->before.empty()) {
    return fail(ErrorCode::no_ground,
                {"there is no ground at the origin to draw; choose another with --origin X,Y"});
  }
  if (Status written = write_results(exercise, *changes, *patch, out, request.picture_width); !written)
    return written;
  if (Status published = out.publish(); !published) return published;
  if (changes->posts == 0) {
    fmt::print(stderr, "The ground did not change.\n");
  } else {
    fmt::print(stderr, "{} posts changed, by {:+.2f} to {:+.2f} m. The IG's {} triangles there became {}.\n",
               changes->posts, changes->lowest, changes->highest, patch->before.size(), patch->after.size());
  }
  for (const scenario::Journey& journey : exercise.journeys()) {
    if (!journey.bogged) continue;
    fmt::print(stderr, "At {:.1f} s, {} bogged down at ({:.1f}, {:.1f}), {:.2f} m deep.\n", *journey.bogged,
               journey.actor, journey.at.x, journey.at.y, journey.sinkage);
  }
  fmt::print(stderr, "The results are in {}\n", request.out.string());
  return {};
}

}  // namespace dtc::cli
