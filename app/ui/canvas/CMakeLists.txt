pixkiln_layer(canvas PCH widgets
    SOURCES annotatetool.cpp canvastexteditor.cpp layerhandles.cpp maskpainting.cpp spottool.cpp
            canvas.cpp canvasinput.cpp canvasnotices.cpp canvaspaint.cpp canvastools.cpp cropframe.cpp drawing.cpp
            framedrawer.cpp geometrytools.cpp handlestool.cpp masktool.cpp noticebutton.cpp openglsurface.cpp
            pixelprobe.cpp pointermath.cpp shownpicture.cpp tool.cpp tooldriver.cpp viewport.cpp
    LINKS pixkiln_preview pixkiln_textures Qt6::OpenGLWidgets Qt6::Widgets)
qt_add_resources(pixkiln_canvas canvas PREFIX /canvas FILES frame.frag)
set_target_properties(pixkiln_canvas PROPERTIES AUTOMOC ON)
