#include "core/base/error.h"
#include "core/base/installation.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

template <class Error>
void translate(nb::module_& module, const char* name, PyObject* base, const char* description) {
  const nb::object type = nb::steal(PyErr_NewExceptionWithDoc(
      fmt::format("facetier.{}", name).c_str(), description, base, nullptr));
  module.attr(name) = type;
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* raised) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetObject(static_cast<PyObject*>(raised), text_of(error.what()).ptr());
        }
      },
      type.ptr());
}

}  // namespace
}  // namespace facetier::python

NB_MODULE(_core, module) {
  using namespace facetier;
  using namespace facetier::python;
  translate<FileError>(module, "FileError", PyExc_OSError,
                       "A file that cannot be read, written or used.");
  translate<UsageError>(module, "UsageError", PyExc_ValueError,
                        "A request that makes no sense, whatever the files hold.");
  module.attr("version") = text_of(version());
  module.def("program", installed_program);
  bind_commands(module);
  bind_corpus(module);
  bind_results(module);
}
