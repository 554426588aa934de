#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <dtc/dtc.hpp>
#include <dtc/sqlite/store.hpp>

#include "adapters/cli/live/controller.hpp"
#include "adapters/cli/output_folder.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".dtc";
constexpr std::size_t max_name_size = 100;  // bytes

Result<fs::path> file_of(const ControlRequest& request) {
  const std::string& name = request.checkpoint;
  if (name.empty() || name.size() > max_name_size || name[0] == '.' ||
      name.find_first_of("/\\") != name.npos) {
    return fail(ErrorCode::invalid_argument,
                {"a checkpoint's name has 1 to ", max_name_size,
                 " bytes, no slash and no dot first; --folder says where it is"});
  }
  return request.folder / (name.ends_with(extension) ? name : name + std::string(extension));
}

bool is_there(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

Error missing(const fs::path& file) {
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path(), ignored)) {
    const fs::path& other = entry.path();
    if (other.extension() == extension) names.insert(other.stem().string());
  }
  return fail(ErrorCode::bad_file, {"there is no checkpoint ", file.string(), "; that --folder holds ",
                                    names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))});
}

/// The file is closed on return.
Status save(Core& core, const fs::path& file) {
  Result<sqlite::Store> store = sqlite::Store::open(file);
  if (!store) return store.status();
  Status status = store->attach(core);
  if (status) status = core.save();
  if (status) status = store->sync();
  return first_failure({status, core.set_command(Save()), core.set_command(Load())});
}

Status try_out(sqlite::Store& store, const Settings& settings) {
  Result<Core> core = create_core(settings);
  return core ? store.resume(*core, Loading::restore) : core.status();
}

}  // namespace

Status exercise_checkpoint(const ControlRequest& request) {
  const Result<fs::path> file = file_of(request);
  if (!file) return file.status();
  if (!request.replace && is_there(*file))
    return fail(ErrorCode::bad_file, {file->string(), " exists: choose another name, or give --replace"});
  const Result<Settings> settings = controller_settings(request);
  if (!settings) return settings.status();
  OutputFolder folder;
  if (Status opened = folder.open(request.folder, "--folder"); !opened) return opened;
  Result<Controller> controller = Controller::join(request, *settings);
  if (!controller) return controller.status();
  Status status = controller->catch_up();
  if (status) status = save(controller->core(), folder / file->filename().string());
  if (status) status = folder.publish();
  if (status) fmt::print(stderr, "The checkpoint is {}\n", file->string());
  return status;
}

Status exercise_restore(const ControlRequest& request) {
  const Result<fs::path> file = file_of(request);
  if (!file) return file.status();
  if (!is_there(*file)) return missing(*file);
  const Result<Settings> settings = controller_settings(request);
  if (!settings) return settings.status();
  Result<sqlite::Store> store = sqlite::Store::open(*file, {.access = sqlite::Access::read_only});
  if (!store) return store.status();
  if (store->acknowledged().batches == 0)
    return fail(ErrorCode::bad_file, {file->string(), " holds no save"});
  // A damaged or foreign checkpoint must show before the exercise loses its ground.
  if (Status sound = try_out(*store, *settings); !sound) return sound;
  Result<Controller> controller = Controller::join(request, *settings);
  if (!controller) return controller.status();
  Status status = controller->catch_up();
  if (status) status = controller->core().reset();
  if (status) status = store->resume(controller->core(), Loading::restore);
  return status ? controller->spread("Checkpoint '" + request.checkpoint + "' was restored") : status;
}

}  // namespace dtc::cli
