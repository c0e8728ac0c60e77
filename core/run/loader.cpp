#include "run/loader.hpp"

#include <new>
#include <utility>

#include "run/reference_run.hpp"

namespace pendula {

Loader::Loader(std::string text, LoadOptions options) : options_(std::move(options)) {
  compile(Attempt::Compile, std::move(text));
}

Loader::Loader(std::shared_ptr<const CompiledScenario> compiled, LoadOptions options)
    : options_(std::move(options)), compiled_(std::move(compiled)) {
  diagnostics_.emplace(compiled_->text, compiled_->warnings);
  auto reader = std::make_unique<SetupReader>(*compiled_, options_);
  afterTask_ = [this, &task = *reader] { launch(task.result()); };
  task_ = std::move(reader);
}

Loader::~Loader() = default;

void Loader::compile(Attempt attempt, std::string text) {
  task_.reset();
  auto scenario = std::make_shared<CompiledScenario>();
  scenario->text = std::move(text);
  attempt_ = attempt;
  options_.foldsParams = options_.foldsParams || attempt == Attempt::CompileFolded;
  task_ = std::make_unique<Compiler>(*scenario, options_, diagnostics_.emplace(scenario->text));
  compiled_ = std::move(scenario);
  afterTask_ = [this] { launch(compiled_->setup); };
}

void Loader::finishTask() {
  if (diagnostics_->errorCount() > 0) return fail();
  std::exchange(afterTask_, {})();
}

void Loader::launch(std::shared_ptr<const Setup> setup) {
  if (!setup) return fail();
  const Settings settings = options_.reference ? referenceSettings(compiled_->model, setup->settings) : setup->settings;
  std::optional<Instance> instance = instantiate(compiled_, std::move(setup), settings);
  if (!instance) return fail();
  auto launcher = std::make_unique<Launcher>(compiled_, std::move(*instance), *diagnostics_);
  afterTask_ = [this, &task = *launcher] {
    simulation_ = task.take();
    messages_ = diagnostics_->messages();
    task_.reset();
  };
  task_ = std::move(launcher);
}

void Loader::fail() {
  if (attempt_ == Attempt::Reuse) return compile(Attempt::Compile, compiled_->text);
  if (messages_.empty() && diagnostics_->errorCount() > 0) messages_ = diagnostics_->messages();
  // A scenario that is refused for its size must be refused quickly.
  constexpr std::int64_t kMostWorkRepeated = 20'000'000;
  const bool worthRepeating = diagnostics_->errorCount() == 0 || compiled_->scope.totalWork() < kMostWorkRepeated;
  if (attempt_ == Attempt::Compile && compiled_->scope.hasUsedParamInputs() && worthRepeating)
    return compile(Attempt::CompileFolded, compiled_->text);
  task_.reset();
}

bool Loader::resume(std::int64_t work) {
  std::int64_t spent = 0;
  while (task_) {
    try {
      const std::int64_t before = task_->work();
      const bool goesOn = task_->step();
      spent += task_->work() - before;
      if (!goesOn) finishTask();
    } catch (const InputError& error) {
      diagnostics_->report(error, task_->likelyCause());
      fail();
    } catch (const RunError& error) {
      diagnostics_->report(InputError(error.what()), compiled_->root.get());
      fail();
    } catch (const std::bad_alloc&) {
      task_.reset();
      messages_.push_back({Severity::Error, "There is not enough memory for this scenario.", {}});
    }
    if (spent >= work) break;
  }
  return !task_;
}

}  // namespace pendula
