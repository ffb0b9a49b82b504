cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

find_package(inputbus 0.1 REQUIRED COMPONENTS ${PARTS})

add_executable(main_job main_job.cc)
target_link_libraries(main_job PRIVATE inputbus::devices)
