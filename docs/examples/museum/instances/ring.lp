room(1..4). door(1,2). door(2,3). door(3,4). door(1,4). guards(2).
