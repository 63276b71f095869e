#include <xercesc/framework/MemBufFormatTarget.hpp>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/parsers/XercesDOMParser.hpp>
#include <xercesc/sax/HandlerBase.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "formats/xml/xerces.h"
#include "formats/xml/xml.h"

namespace facetier::xml {
namespace {

using namespace xercesc;

constexpr int kDeepest = 100;

DOMImplementation& implementation() {
  static DOMImplementation* const instance = [] {
    XMLPlatformUtils::Initialize();
    return DOMImplementation::getImplementation();
  }();
  return *instance;
}

template <class Object>
std::shared_ptr<Object> own(Object* object) {
  return {object, [](Object* owned) { owned->release(); }};
}

/// Stops at the first sign of a file that is built to exhaust memory or to read other files.
class GuardedParser final : public XercesDOMParser {
 public:
  explicit GuardedParser(const std::filesystem::path& file) : file_(file) {
    setLoadExternalDTD(false);
    setLoadSchema(false);
    setDisableDefaultEntityResolution(true);
    setErrorHandler(&throw_on_fatal_);
  }

  void startElement(const XMLElementDecl& declaration, const unsigned int uri,
                    const XMLCh* const prefix, const RefVectorOf<XMLAttr>& attributes,
                    const XMLSize_t count, const bool is_empty, const bool is_root) override {
    if (++depth_ > kDeepest)
      throw FileError(file_, "is nested deeper than the limit of {} levels", kDeepest);
    XercesDOMParser::startElement(declaration, uri, prefix, attributes, count, is_empty, is_root);
  }

  void endElement(const XMLElementDecl& declaration, const unsigned int uri, const bool is_root,
                  const XMLCh* const prefix) override {
    --depth_;
    XercesDOMParser::endElement(declaration, uri, is_root, prefix);
  }

  void entityDecl(const DTDEntityDecl& /*entity*/, const bool /*is_parameter*/,
                  const bool /*is_ignored*/) override {
    throw FileError(file_, "declares XML entities, which are not read");
  }

 private:
  const std::filesystem::path& file_;
  HandlerBase throw_on_fatal_;
  int depth_ = 0;
};

}  // namespace

Document::Document(std::string_view root_name) {
  const auto document = own(implementation().createDocument());
  document->appendChild(document->createElement(to_xerces(root_name).c_str()));
  document_ = document;
}

Document Document::load(const std::filesystem::path& file) { return parse(read_file(file), file); }

Document Document::parse(std::string_view text, const std::filesystem::path& file) {
  implementation();
  GuardedParser parser(file);
  try {
    parser.parse(
        MemBufInputSource(reinterpret_cast<const XMLByte*>(text.data()), text.size(), "input"));
  } catch (const SAXParseException& error) {
    throw FileError(file, "is not well-formed XML (line {}: {})", error.getLineNumber(),
                    from_xerces(error.getMessage()));
  } catch (const XMLException& error) {
    throw FileError(file, "is not well-formed XML ({})", from_xerces(error.getMessage()));
  } catch (const DOMException& error) {
    throw FileError(file, "is not well-formed XML ({})", from_xerces(error.getMessage()));
  }
  return Document(own(parser.adoptDocument()));
}

Element Document::root() const {
  return Element(static_cast<DOMDocument*>(document_.get())->getDocumentElement());
}

std::string Document::text() const {
  const auto serializer = own(implementation().createLSSerializer());
  serializer->getDomConfig()->setParameter(XMLUni::fgDOMXMLDeclaration, false);
  serializer->setNewLine(u"\n");
  const auto output = own(implementation().createLSOutput());
  MemBufFormatTarget buffer;
  output->setByteStream(&buffer);
  output->setEncoding(u"UTF-8");

  // ELAN wants the declaration on a line of its own, which Xerces gives only by reformatting all.
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  const auto* document = static_cast<DOMDocument*>(document_.get());
  for (const DOMNode* node = document->getFirstChild(); node != nullptr;
       node = node->getNextSibling()) {
    buffer.reset();
    if (!serializer->write(node, output.get()))
      throw std::runtime_error("the document holds text that XML 1.0 cannot");
    text.append(reinterpret_cast<const char*>(buffer.getRawBuffer()), buffer.getLen()) += '\n';
  }
  return text;
}

}  // namespace facetier::xml
