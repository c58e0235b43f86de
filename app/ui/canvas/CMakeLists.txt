pixkiln_layer(canvas PCH widgets
    SOURCES annotatetool.cpp canvastexteditor.cpp layerhandles.cpp maskpainting.cpp spottool.cpp
            canvas.cpp canvasinput.cpp canvasnotices.cpp canvaspaint.cpp canvastools.cpp cropframe.cpp drawing.cpp
            geometrytools.cpp handlestool.cpp masktool.cpp noticebutton.cpp pixelprobe.cpp pointermath.cpp
            shownpicture.cpp tool.cpp tooldriver.cpp viewport.cpp
    LINKS pixkiln_preview Qt6::Widgets)
set_target_properties(pixkiln_canvas PROPERTIES AUTOMOC ON)
