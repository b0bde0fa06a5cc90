room(1..5). door(1,2). door(1,3). door(4,5). guards(2).
