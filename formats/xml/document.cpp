#include <xercesc/framework/MemBufFormatTarget.hpp>
#include <xercesc/framework/MemBufInputSource.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "formats/xml/parser.h"
#include "formats/xml/xerces.h"
#include "formats/xml/xml.h"

namespace facetier::xml {
namespace {

using namespace xercesc;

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

}  // namespace

Document::Document(std::string_view root_name) {
  const auto document = own(implementation().createDocument());
  document->appendChild(document->createElement(to_xerces(root_name).c_str()));
  document_ = document;
}

Document Document::load(const std::filesystem::path& file, const Omissions& omissions) {
  return parse(read_file(file), file, omissions);
}

Document Document::parse(std::string_view text, const std::filesystem::path& file,
                         const Omissions& omissions) {
  implementation();
  Parser parser(file, omissions);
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
