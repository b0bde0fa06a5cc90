room(1..3). door(1,2). door(2,3). guards(1).
