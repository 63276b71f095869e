# ./dev package builds this with rattler-build.
package:
  name: facetier
  version: "0.4.0"

source:
  path: ..

build:
  script:
    # The build fetches the face networks, and behind an institution's proxy it needs these.
    env:
      FACETIER_LIKENESS_WEIGHTS: ${{ env.get("FACETIER_LIKENESS_WEIGHTS", default="") }}
      HTTPS_PROXY: ${{ env.get("HTTPS_PROXY", default="") }}
      NODE_EXTRA_CA_CERTS: ${{ env.get("NODE_EXTRA_CA_CERTS", default="") }}
    content:
      - if: unix
        then: >-
          cmake -G Ninja -B conda-build ${CMAKE_ARGS} -DBUILD_TESTING=OFF -DPython_EXECUTABLE="$PYTHON"
          -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=OFF
        else: >-
          cmake -G Ninja -B conda-build %CMAKE_ARGS% -DBUILD_TESTING=OFF -DPython_EXECUTABLE="%PYTHON%"
          -DCMAKE_INSTALL_PREFIX="%LIBRARY_PREFIX%"
          -DFACETIER_PYTHON_DESTINATION=../Lib/site-packages/facetier
      - cmake --build conda-build --target install

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.28
    - ninja
    - nodejs
    - pkg-config
  host:
    - cli11 2.*
    - dlib-cpp 20.*
    - eigen 5.*
    - ffmpeg 8.* gpl*
    - fmt 12.*
    - indicators 2.*
    - libcblas
    - libhwy 1.*
    - liblapack
    - libopencv ==4.13.0 headless*
    - libsvm >=335
    - libutf8proc 2.*
    - nanobind 2.*
    - nlohmann_json 3.*
    - numpy
    - onnx
    - onnxruntime-cpp ==1.24.2 *cpu
    - python
    - python-flatbuffers
    - tbb-devel >=2022
    - tomlplusplus 3.*
    - xerces-c 3.*
    - xxhash 0.8.*
    - zlib 1.*
    - zstd 1.*
  run:
    - ffmpeg * gpl*
    - libopencv * headless*
    - numpy
    - onnxruntime-cpp ==1.24.2 *cpu
    - pandas
    - python
    # A plugin is compiled against the same headers.
    - ${{ pin_compatible("eigen", upper_bound="x.x") }}
    - ${{ pin_compatible("nlohmann_json", upper_bound="x.x.x") }}

tests:
  - requirements:
      run: [scikit-video ==1.1.11]
    files:
      recipe: [check_installation.py]
    script: python check_installation.py

about:
  summary: Annotates the head and face in sign-language video as ELAN tiers
  license: GPL-3.0-or-later AND Apache-2.0
  license_file: [LICENSE, THIRD_PARTY.md, licenses/]
